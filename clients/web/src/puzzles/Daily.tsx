import { useEffect, useMemo, useState } from "preact/hooks";
import { hidden } from "../app/document";
import { useLinkBase } from "../app/linkBase";
import { replaceQuery, type ScreenProps } from "../app/router";
import { askToPersist } from "../app/storage";
import { language } from "../i18n";
import { Button, Icon, Page } from "../ui";
import { shareText } from "../ui/clipboard";
import { type Answer, answer, answersOn, dateOf, dayToShow, IN_A_SET, streakOn, today } from "./daily";
import { unmended } from "./ownMistakes";
import { PuzzleView } from "./PuzzleView";
import { isBest, type Puzzle } from "./puzzle";
import { puzzlesOn } from "./sets";
import { t } from "./text";

function show(number: number): void {
  replaceQuery("/puzzles", number < IN_A_SET ? `n=${number + 1}` : "");
}

function dayName(day: number): string {
  const format = { day: "numeric", month: "long", timeZone: "UTC" } as const;
  return new Intl.DateTimeFormat(`${language.value}-u-nu-latn`, format).format(dateOf(day));
}

export default function Daily({ query }: ScreenProps) {
  const [day, setDay] = useState(today);
  useEffect(() => setDay((shown) => (hidden.value ? shown : dayToShow(shown))), [hidden.value]);
  const answers = answersOn(day);
  const asked = Number(query.get("n")) - 1;
  const number = answers[asked] ? asked : answers.length;
  const puzzle = useMemo(() => puzzlesOn(day), [day])[number];

  function pick(token: number): void {
    askToPersist();
    answer(day, number, { token, right: isBest(puzzle as Puzzle, token) });
    show(number);
  }

  const marks = <Marks answers={answers} shown={number} />;
  return (
    <Page wide={!!puzzle} title={t("title")}>
      {puzzle ? (
        <PuzzleView
          key={`${day} ${number}`}
          puzzle={puzzle}
          picked={answers[number]?.token}
          onPick={pick}
          next={
            <Button kind="primary" big onClick={(event) => event.detail < 2 && advance(number)}>
              {t(number + 1 < IN_A_SET ? "next" : "see_result")}
              <Icon name="next" />
            </Button>
          }
        >
          {marks}
        </PuzzleView>
      ) : (
        <section class="card stack day-result">
          <p class="soft">{dayName(day)}</p>
          <h2>{t("score", { right: answers.filter(({ right }) => right).length, all: IN_A_SET })}</h2>
          {marks}
          <p class="chip">
            <Icon name="trophy" />
            {t("streak", { count: streakOn(day) })}
          </p>
          <ShareButton day={day} answers={answers} />
          <p class="soft small">{t("tomorrow")}</p>
        </section>
      )}
      <div class="row centred">
        <Button kind="quiet" icon="repeat" href="#/puzzles/mistakes">
          {t("mistakes")}
          {unmended().length > 0 && <span class="chip">{unmended().length}</span>}
        </Button>
      </div>
    </Page>
  );
}

function advance(number: number): void {
  show(number + 1);
  scrollTo(0, 0);
}

/** How each puzzle went. One that has been answered can be looked at again. */
function Marks({ answers, shown }: { answers: Answer[]; shown: number }) {
  return (
    <div class="marks">
      {Array.from({ length: IN_A_SET }, (_, number) => {
        const given = answers[number];
        const how = given ? (given.right ? "right" : "wrong") : "open";
        return (
          <button
            key={number}
            type="button"
            class={`mark ${how}`}
            disabled={number > answers.length}
            aria-current={number === shown ? "step" : undefined}
            aria-label={t(`mark.${how}`, { number: number + 1 })}
            onClick={() => show(number)}
          >
            {given ? <Icon name={given.right ? "check" : "close"} /> : number + 1}
          </button>
        );
      })}
    </div>
  );
}

function ShareButton({ day, answers }: { day: number; answers: Answer[] }) {
  const base = useLinkBase();
  const lines = [
    t("share.text", { day: dayName(day) }),
    `${answers.map(({ right }) => (right ? "✅" : "❌")).join("")} ${t("streak", { count: streakOn(day) })}`,
    `${base || location.href.split("#")[0]}#/puzzles`,
  ];
  return (
    <Button kind="primary" big icon="share" onClick={() => shareText(lines.join("\n"))}>
      {t("share")}
    </Button>
  );
}
