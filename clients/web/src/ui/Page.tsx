import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { screenTitle } from "../app/activity";
import { goBack } from "../app/router";
import { t } from "../app/text";
import { IconButton } from "./Button";
import { Icon, type IconName } from "./Icon";

export function useTitle(title: string): void {
  useEffect(() => {
    screenTitle.value = title;
  }, [title]);
}

interface PageProps {
  title: string;
  /** Where the back arrow leads when the browser's Back would leave the page. */
  back?: string;
  wide?: boolean;
  children: ComponentChildren;
}

/** An ordinary screen: its heading, the tab's title, and a column of content. */
export function Page({ title, back = "#/", wide, children }: PageProps) {
  useTitle(title);

  function leave(event: MouseEvent): void {
    event.preventDefault();
    goBack(back.slice(1));
  }

  return (
    <div class={wide ? "page wide" : "page"}>
      <div class="page-head">
        <IconButton icon="back" label={t("back")} href={back} onClick={leave} />
        <h1>{title}</h1>
      </div>
      {children}
    </div>
  );
}

interface EmptyProps {
  icon: IconName;
  title: string;
  text?: string;
  /** Buttons that lead on. */
  children?: ComponentChildren;
}

/** Says that there is nothing here, or that something went wrong, and what to do next. */
export function Empty({ icon, title, text, children }: EmptyProps) {
  return (
    <div class="state" role="status">
      <Icon name={icon} />
      <h2>{title}</h2>
      {text && <p class="soft">{text}</p>}
      {children && <div class="row centred">{children}</div>}
    </div>
  );
}

export function Loading({ text }: { text?: string }) {
  return (
    <div class="state loading" role="status">
      <Icon name="die" />
      <p class="soft">{text ?? t("loading")}</p>
    </div>
  );
}

/** Why what the player just tried did not work; nothing while `text` is empty. */
export function Failure({ text }: { text: string }) {
  if (!text) return null;
  return (
    <p class="failure" role="alert">
      <Icon name="alert" />
      {text}
    </p>
  );
}
