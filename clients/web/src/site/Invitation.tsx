import { token } from "../app/api";
import type { ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { Button, Empty, Page } from "../ui";
import { CodeForm } from "./CodeForm";
import { t } from "./text";

export default function Invitation({ params }: ScreenProps) {
  return (
    <Page title={t("invitation")}>
      {token.value ? (
        <Empty icon="check" title={t("invitation.in")}>
          <Button kind="primary" icon="home" href="#/">
            {common("home")}
          </Button>
        </Empty>
      ) : (
        <CodeForm given={params.code ?? ""} />
      )}
    </Page>
  );
}
