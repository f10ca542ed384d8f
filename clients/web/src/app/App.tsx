import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { textsLoaded } from "../i18n";
import { Button, Empty, Loading, Page } from "../ui";
import { Announcer } from "../ui/Announcer";
import { Notices } from "../ui/Notices";
import { Footer, Header } from "./Frame";
import { notify } from "./notices";
import { address, lastScroll, pathOf, type ScreenProps } from "./router";
import { findRoute } from "./routing";
import { restoreScroll } from "./scrolling";
import { Slot } from "./slots";
import { storageTrouble } from "./storage";
import { t } from "./text";

type Screen = ComponentType<ScreenProps>;

async function screenAt(address: string): Promise<Screen> {
  const found = findRoute(address);
  if (!found) return NotFound;
  try {
    const { default: screen } = await found.route.load();
    await textsLoaded();
    return screen;
  } catch (error) {
    console.warn(error);
    return () => <Broken reason="not_loaded" />;
  }
}

export function App() {
  const [shown, setShown] = useState<{ path: string; Screen: Screen } | null>(null);
  const main = useRef<HTMLElement>(null);
  const wanted = pathOf(address.value);
  const path = shown?.path;

  useLayoutEffect(() => {
    screenAt(wanted).then(
      (Screen) => pathOf(address.peek()) === wanted && setShown({ path: wanted, Screen }),
    );
  }, [wanted]);

  // A new query reaches its screen at once, since a form keeps its state there. A screen on its way out keeps its own.
  const shownAddress = useRef("");
  if (path === wanted) shownAddress.current = address.value;
  const screen = useMemo(
    () => shown && <shown.Screen {...(findRoute(shownAddress.current)?.props as ScreenProps)} />,
    [shown, shownAddress.current],
  );

  const trouble = storageTrouble.value;
  useEffect(() => {
    if (trouble) notify(t(`storage.${trouble}`), { label: t("ok"), run: () => {} });
  }, [trouble]);

  // As after any other link, reading and tabbing go on from the new screen.
  const lastPath = useRef(path);
  useEffect(() => {
    if (lastPath.current && !main.current?.contains(document.activeElement)) {
      main.current?.focus({ preventScroll: true });
    }
    lastPath.current = path;
  }, [path]);
  useLayoutEffect(() => (path ? restoreScroll(lastScroll()) : undefined), [path]);

  return (
    <>
      <Header />
      <main ref={main} tabIndex={-1} class={path === wanted ? "" : "leaving"}>
        <div class="banners">
          <Slot name="banner" />
        </div>
        <Guarded key={path}>{screen ?? <Loading />}</Guarded>
      </main>
      {shown && <Footer />}
      <Notices />
      <Announcer />
    </>
  );
}

function Guarded({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary((thrown) => reportError(thrown));
  return error ? <Broken reason="crashed" /> : children;
}

function NotFound() {
  return (
    <Page title={t("not_found")}>
      <Empty icon="flag" title={t("not_found.title")} text={t("not_found.text")}>
        <Button kind="primary" icon="home" href="#/">
          {t("home")}
        </Button>
      </Empty>
    </Page>
  );
}

function Broken({ reason }: { reason: "crashed" | "not_loaded" }) {
  return (
    <Page title={t("trouble")}>
      <Empty icon="alert" title={t(reason)} text={t("reload.text")}>
        <Button kind="primary" icon="repeat" onClick={() => location.reload()}>
          {t("reload")}
        </Button>
      </Empty>
    </Page>
  );
}
