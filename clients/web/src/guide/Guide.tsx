import type { ComponentChildren } from "preact";
import { defaultOptions, GAME_NAMES, gameInfo } from "../app/games";
import type { ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { MiniBoard } from "../boards";
import type { GameName } from "../protocol";
import { isHouseRule, optionName, ruleSentence } from "../setup/words";
import { Button, Icon, Page } from "../ui";
import { BOARDS } from "./Boards";
import { Examples } from "./Examples";
import { type Key, passages } from "./passages";
import { t } from "./text";
import "./guide.css";

const items = (texts: string[]) => texts.map((text) => <li key={text}>{text}</li>);
const paragraphs = (texts: string[]) => texts.map((text) => <p key={text}>{text}</p>);

function Terms({ terms }: { terms: [term: string, meaning: ComponentChildren][] }) {
  return (
    <dl class="guide-terms">
      {terms.map(([term, meaning]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Every option that the engine offers, in the words of the options form. */
function Options({ game }: { game: GameName }) {
  const setup = { game, players: 4, options: defaultOptions(game) };
  const terms = Object.entries(gameInfo(game).options).map(([name, option]): [string, ComponentChildren] => [
    optionName(name),
    option.values
      .filter((value) => value !== false || option.default === true)
      .map((value) => (
        <p key={value}>
          {ruleSentence(name, value)}{" "}
          {isHouseRule(setup, name, value) && <span class="chip">{t("house_rule")}</span>}
        </p>
      )),
  ]);
  return <Terms terms={terms} />;
}

function Questions({ game }: { game: GameName }) {
  const answers = [...passages(`${game}.answer`), ...passages("all.answer")];
  return (
    <div>
      {[...passages(`${game}.question`), ...passages("all.question")].map((question, index) => (
        <details key={index} class="guide-question">
          <summary>
            {question}
            <Icon name="plus" />
          </summary>
          <p>{answers[index]}</p>
        </details>
      ))}
    </div>
  );
}

function sections(game: GameName) {
  const Boards = BOARDS[game];
  const { levels } = gameInfo(game);
  return {
    rules: <ol class="guide-rules plain-list">{items(passages(`${game}.rule`))}</ol>,
    examples: <Examples game={game} />,
    board: Boards && <Boards />,
    controls: (
      <ul class="guide-list">{items([...passages(`${game}.control`), ...passages("all.control")])}</ul>
    ),
    options: (
      <>
        <p>{t("options.lead")}</p>
        <Options game={game} />
      </>
    ),
    computer: (
      <>
        {paragraphs(passages(`${game}.computer`))}
        {levels.length > 0 && (
          <Terms
            terms={levels.map((level) => [
              common(`level.${level}` as "level.easy"),
              t(`level.${level}` as Key),
            ])}
          />
        )}
      </>
    ),
    tips: <ul class="guide-list">{items(passages(`${game}.tip`))}</ul>,
    history: paragraphs(passages(`${game}.history`)),
    questions: <Questions game={game} />,
  };
}

/** The hash holds the route, so the contents move by script and not by link. */
function goTo(section: string): void {
  const heading = document.getElementById(`guide-${section}`);
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView();
}

export default function Guide({ params }: ScreenProps) {
  const game = params.game as GameName;
  const parts = Object.entries(sections(game)).filter(([, body]) => body);
  return (
    <Page title={t("title", { game: common(`game.${game}`) })} wide>
      <div class="guide">
        <nav class="guide-contents" aria-label={t("contents")}>
          {parts.map(([name]) => (
            <button key={name} type="button" onClick={() => goTo(name)}>
              {t(`section.${name}` as Key)}
            </button>
          ))}
        </nav>
        <div class="stack">
          <div class="guide-lead">
            <div class="stack">
              <p>{t(`${game}.lead`)}</p>
              <div class="row">
                <Button kind="primary" icon="play" href={`#/play/${game}`}>
                  {common("way.play")}
                </Button>
                <Button icon="phone" href={`#/offline/${game}`}>
                  {common("way.offline")}
                </Button>
              </div>
            </div>
            <MiniBoard setup={{ game, players: 4, options: defaultOptions(game) }} />
          </div>
          {parts.map(([name, body]) => (
            <section key={name} class="card stack" aria-labelledby={`guide-${name}`}>
              <h2 id={`guide-${name}`} tabIndex={-1}>
                {t(`section.${name}` as Key)}
              </h2>
              {body}
            </section>
          ))}
          {GAME_NAMES.filter((other) => other !== game).map((other) => (
            <a key={other} class="card guide-other" href={`#/guide/${other}`}>
              <MiniBoard setup={{ game: other, players: 4, options: defaultOptions(other) }} />
              {t("other", { game: common(`game.${other}`) })}
              <Icon name="next" />
            </a>
          ))}
        </div>
      </div>
    </Page>
  );
}
