import { useState } from "preact/hooks";
import { RulesSummary } from "../setup/RulesSummary";
import { isHouseRule } from "../setup/words";
import { Button, Empty, Icon, Page } from "../ui";
import { type OwnMistake, ownMistakes, tried, unmended } from "./ownMistakes";
import { PuzzleView } from "./PuzzleView";
import { isBest, setupOf } from "./puzzle";
import { t } from "./text";

function hasHouseRules(mistake: OwnMistake): boolean {
  return Object.entries(mistake.options).some(([name, value]) => isHouseRule(setupOf(mistake), name, value));
}

export default function Mistakes() {
  const [answered, setAnswered] = useState<{ mistake: OwnMistake; token: number } | null>(null);
  const left = unmended();
  const mistake = answered?.mistake ?? left[0];
  if (!mistake) {
    const why = ownMistakes.value.length ? "mended" : "none";
    return (
      <Page title={t("mistakes")} back="#/puzzles">
        <Empty
          icon={why === "none" ? "chart" : "trophy"}
          title={t(`mistakes.${why}`)}
          text={t("mistakes.how")}
        >
          <Button kind="primary" icon="bot" href="#/offline/ludo?against=computer">
            {t("play")}
          </Button>
          <Button href="#/puzzles">{t("title")}</Button>
        </Empty>
      </Page>
    );
  }

  const pick = (token: number) => {
    setAnswered({ mistake, token });
    tried(mistake, isBest(mistake, token));
  };

  function advance(event: MouseEvent): void {
    if (event.detail > 1) return;
    setAnswered(null);
    scrollTo(0, 0);
  }

  return (
    <Page wide title={t("mistakes")} back="#/puzzles">
      <PuzzleView
        key={mistake.id}
        puzzle={mistake}
        picked={answered?.token}
        onPick={pick}
        next={
          <>
            <p class="soft small">{t("mistakes.played", { token: mistake.played + 1 })}</p>
            <Button kind="primary" big onClick={advance}>
              {t(left.length ? "next" : "finish")}
              <Icon name="next" />
            </Button>
          </>
        }
      >
        {hasHouseRules(mistake) && <RulesSummary setup={setupOf(mistake)} />}
        {left.length > 0 && <p class="soft small">{t("left", { count: left.length })}</p>}
      </PuzzleView>
    </Page>
  );
}
