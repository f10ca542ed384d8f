import { useRef, useState } from "preact/hooks";
import { t } from "../app/text";
import { formatNumber, language, textsLoaded } from "../i18n";
import { Button, Failure, Icon } from "../ui";
import { useAttempt } from "../ui/attempt";
import { change, me } from "./account";

const WEEK = 7;

/** The words for failures load late, since this is on the first screen. */
function inWords(error: unknown): Promise<string> {
  return import("./attempt").then(
    ({ explain }) => textsLoaded().then(() => explain(error)),
    () => t("reload.text"),
  );
}

export function Coin() {
  return (
    <svg class="coin" viewBox="0 0 24 24" aria-hidden="true">
      <circle class="coin-rim" cx="12" cy="12.5" r="11" />
      <circle class="coin-face" cx="12" cy="11.5" r="10.5" />
      <path class="coin-mark" d="M12 3.5a8 8 0 1 0 .01 0z" />
      <path class="coin-rim" d="m12 6.5 3.6 5-3.6 5-3.6-5z" />
    </svg>
  );
}

export function CheckIn({ shopLink }: { shopLink?: boolean }) {
  const { running, failure, attempt } = useAttempt(String);
  const [fresh, setFresh] = useState(false);
  const words = useRef<HTMLParagraphElement>(null);
  const standing = me.value?.check_in;
  const streak = standing?.streak ?? 0;
  const done = standing?.done ?? false;
  const days = standing?.rewards ?? Array<undefined>(WEEK).fill(undefined);
  // A long streak stays on the last day.
  const earned = Math.min(streak, done ? days.length : days.length - 1);

  async function checkIn(): Promise<void> {
    await change("POST", "/check-in").catch(async (error) => {
      throw await inWords(error);
    });
    setFresh(true);
    // Loaded late, since this is on the first screen.
    import("../boards/sound").then(({ cue }) => cue("coin"), console.warn);
    // The button that had the focus is gone.
    words.current?.focus({ preventScroll: true });
  }

  const time = new Intl.DateTimeFormat(`${language.value}-u-nu-latn`, { timeStyle: "short" });
  return (
    <section class="card check-in">
      <div>
        <h2>{t("check_in.title")}</h2>
        <p ref={words} class="soft" tabIndex={-1}>
          {streak > 0 && <strong>{t("check_in.streak", { count: streak })} </strong>}
          {standing && done
            ? t("check_in.next", { count: standing.reward, time: time.format(standing.next_day_at) })
            : t("check_in.text")}
        </p>
      </div>
      <div class="week" aria-hidden="true">
        {days.map((reward, day) => (
          <span
            key={day}
            class={day < earned ? "day earned" : day === earned && !done ? "day today" : "day"}
            data-fresh={(fresh && day === earned - 1) || undefined}
          >
            {day < earned ? <Icon name="check" /> : <Coin />}
            {reward && formatNumber(reward)}
          </span>
        ))}
      </div>
      {(!done || shopLink) && (
        <div class="check-in-actions">
          {!done && (
            <Button kind="primary" icon="check" busy={running} onClick={() => attempt(checkIn)}>
              {t("check_in")}
            </Button>
          )}
          {shopLink && (
            <Button icon="coin" href="#/shop">
              {t("shop")}
            </Button>
          )}
        </div>
      )}
      <Failure text={failure} />
    </section>
  );
}
