import { signal } from "@preact/signals";
import { Button } from "../ui";
import { t } from "./text";

const offer = signal<(Event & { prompt(): Promise<unknown> }) | null>(null);

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own banner could come up in the middle of a match.
  event.preventDefault();
  offer.value = event as typeof offer.value;
});

function install(): void {
  offer.value?.prompt().catch(console.warn);
  offer.value = null;
}

/** Shown only while the browser offers to install the page. */
export function InstallButton() {
  return (
    offer.value && (
      <Button kind="quiet" icon="phone" onClick={install}>
        {t("install")}
      </Button>
    )
  );
}
