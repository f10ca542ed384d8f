import { token } from "../app/api";
import { usePolled } from "../app/polling";
import type { ScreenProps } from "../app/router";
import { site } from "../app/site";
import { storedChoice } from "../app/storage";
import { timeSpan } from "../i18n/spans";
import type { GameName, OpenOffers } from "../protocol";
import { OptionsForm, SetupPage, StartBar, useSetup } from "../setup";
import { Button, Choice, Empty, Failure } from "../ui";
import { Offers } from "./Offers";
import { Connected, useSeatRequest } from "./seat";
import { t } from "./text";
import { UsualVisits } from "./UsualVisits";

const TURNS = [3600, 28_800, 86_400, 259_200];
const COMPANY = ["friends", "anyone"] as const;
const POLL_MS = 10_000;
const turn = storedChoice("slow.turn", TURNS, 86_400);
const company = storedChoice("slow.company", COMPANY, "friends");

export default function NewSlowMatch({ params, query }: ScreenProps) {
  const game = params.game as GameName;
  const [setup, setSetup, keep] = useSetup("slow", game, true, query);
  const { data, error } = usePolled<OpenOffers>(`offers?game=${game}`, POLL_MS, token.value);
  const request = useSeatRequest();
  const strangers = site.value?.public_matches !== false;
  const offer = strangers && company.value === "anyone";

  function create(): void {
    keep();
    request.send({ type: "create", ...setup, turn_seconds: turn.value, offer });
  }

  if (error?.code === "database_off") {
    return (
      <SetupPage setup={setup} way="slow">
        <Empty icon="clock" title={t("off")} text={t("off.text")} />
      </SetupPage>
    );
  }
  return (
    <SetupPage setup={setup} way="slow">
      <p class="soft">{t(`about.${game}`)}</p>
      {strangers && <Offers offers={data?.offers ?? []} />}
      <OptionsForm setup={setup} onChange={setSetup} houseRules>
        <Choice
          label={t("turn")}
          values={TURNS}
          name={(seconds) => timeSpan(seconds)}
          value={turn.value}
          onChange={(seconds) => {
            turn.value = seconds;
          }}
        />
        {strangers && (
          <Choice
            label={t("company")}
            values={COMPANY}
            name={(each) => t(`company.${each}`)}
            hint={t(`company.${company.value}.text`)}
            value={company.value}
            onChange={(chosen) => {
              company.value = chosen;
            }}
          />
        )}
      </OptionsForm>
      <UsualVisits setup={setup} onChange={setSetup} />
      <Connected>
        <StartBar>
          <Failure text={request.failure} />
          <Button kind="primary" big icon="clock" busy={request.running} onClick={create}>
            {t(offer ? "post" : "create")}
          </Button>
        </StartBar>
      </Connected>
    </SetupPage>
  );
}
