import { dialogs } from "../app/announcements";
import { dismiss, notices } from "../app/notices";
import { t } from "../app/text";
import { Button, IconButton } from "./Button";

/** Everything outside a modal is inert, so the notices show `within` the topmost one, if there is one. */
export function Notices({ within }: { within?: string }) {
  if (dialogs.value.at(-1) !== within) return null;
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice">
          <p>{notice.text}</p>
          {notice.action && (
            <Button
              kind="primary"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <IconButton icon="close" label={t("close")} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
