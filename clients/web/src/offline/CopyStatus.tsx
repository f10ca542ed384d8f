import { Icon } from "../ui";
import { copy } from "./release";
import { t } from "./text";

const ICONS = { fetching: "download", ready: "check", none: "offline" } as const;

/** Whether this page will open with no connection. */
export function CopyStatus() {
  return (
    <p class="copy-status soft small" role="status">
      <Icon name={ICONS[copy.value]} />
      {t(`copy.${copy.value}`)}
    </p>
  );
}
