import { notify } from "../app/notices";
import { t } from "../app/text";
import { textsLoaded } from "../i18n";
import { Button } from "../ui";

function open(): void {
  import("./Report").then(
    ({ openReport }) => textsLoaded().then(openReport),
    () => notify(t("not_loaded")),
  );
}

/** It is on the first screen, so its dialog loads when it is pressed. */
export function ReportButton() {
  return (
    <Button kind="quiet" icon="flag" onClick={open}>
      {t("report")}
    </Button>
  );
}
