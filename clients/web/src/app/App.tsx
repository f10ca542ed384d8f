import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { textsLoaded } from "../i18n";
import { Button, Empty, Loading, Page } from "../ui";
import { Announcer } from "../ui/Announcer";
import { Notices } from "../ui/Notices";
import { Footer, Header } from "./Frame";
import { notify } from "./notices";
import { address } from "./router";
import { findRoute } from "./routing";
import { Slot } from "./slots";
import { storageTrouble } from "./storage";
import { t } from "./text";

interface Shown {
  address: string;
  screen: ComponentChildren;
}

async function screenAt(address: string): Promise<ComponentChildren> {
  const found = findRoute(address);
  if (!found) return <NotFound />;
  try {
    const { default: Screen } = await found.route.load();
    await textsLoaded();
    return <Screen {...found.props} />;
  } catch (error) {
    console.warn(error);
    return <Broken reason="not_loaded" />;
  }
}

export function App() {
  const [shown, setShown] = useState<Shown | null>(null);
  const main = useRef<HTMLElement>(null);
  const wanted = address.value;
  const path = shown?.address.split("?")[0];

  useLayoutEffect(() => {
    screenAt(wanted).then((screen) => address.peek() === wanted && setShown({ address: wanted, screen }));
  }, [wanted]);

  const trouble = storageTrouble.value;
  useEffect(() => {
    if (trouble) notify(t(`storage.${trouble}`), { label: t("ok"), run: () => {} });
  }, [trouble]);

  // As after any other link, reading and tabbing go on from the top of the new screen.
  const lastPath = useRef(path);
  useEffect(() => {
    if (lastPath.current) {
      scrollTo(0, 0);
      if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
    }
    lastPath.current = path;
  }, [path]);

  return (
    <>
      <Header />
      <main ref={main} tabIndex={-1} class={shown?.address === wanted ? "" : "leaving"}>
        <div class="banners">
          <Slot name="banner" />
        </div>
        <Guarded key={path}>{shown?.screen ?? <Loading />}</Guarded>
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
