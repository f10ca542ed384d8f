import "./replay.css";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { me } from "../accounts/account";
import { useLinkBase } from "../app/linkBase";
import { Board, boardRatio, Die, describeEvent, seatNames } from "../boards";
import { isLocalMatch } from "../offline/saved";
import { downloadRecord } from "../proof/download";
import { notesOn } from "../proof/notes";
import { OwnDice, Proof } from "../proof/Proof";
import { collectMistakes, unmended } from "../puzzles/ownMistakes";
import { t as puzzleText } from "../puzzles/text";
import { RulesSummary } from "../setup/RulesSummary";
import { Button, shareLink } from "../ui";
import { Chances } from "./Chances";
import { Controls } from "./Controls";
import { CostlyMoves, worthShowing } from "./CostlyMoves";
import { FinalRanks } from "./FinalRanks";
import { LuckAndChoices } from "./LuckAndChoices";
import type { Loaded } from "./loading";
import { Playback } from "./playback";
import type { CostlyMove, Step } from "./review";
import { t } from "./text";

export function Replay({ match, record, review, progress }: Loaded & { match: string }) {
  const { state } = record;
  const playback = useMemo(() => new Playback(review.steps), [record]);
  useEffect(() => () => playback.pause(), [playback]);
  const player = useRef<HTMLElement>(null);
  const local = isLocalMatch(match);
  const viewer = local ? state.seats.findIndex((seat) => !seat?.bot) : (notesOn(match)?.seat ?? -1);

  const own = state.seats.flatMap((seat, number) =>
    (local ? !seat?.bot : number === viewer || seat?.id === me.value?.id) ? [number] : [],
  );
  useEffect(() => collectMistakes(match, review, own), [review, String(own)]);

  const index = playback.index.value;
  const playing = playback.playing.value;
  const step = review.steps[index] as Step;
  const costly = playing ? undefined : worthShowing(state, review).find((move) => move.step === index + 1);
  const names = seatNames(state);
  const story = step.events.map((event) => describeEvent(state, names, event)).filter(Boolean);

  function showMove(move: CostlyMove): void {
    playback.seek(move.step - 1);
    player.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div class="replay">
      <section ref={player} class="replay-player baize" aria-label={t("title")}>
        <div class="replay-board" style={{ "--ratio": boardRatio(state) }}>
          <Board
            setup={state}
            stage={playback.stage}
            seats={state.seats}
            viewer={viewer < 0 ? null : viewer}
            turn={step.turn}
            preview={
              costly && { seat: step.turn?.for_seat ?? costly.seat, moves: [costly.played, costly.best] }
            }
          />
        </div>
        <div class="replay-story" aria-live={playing ? "off" : "polite"}>
          {step.die !== null && <Die face={step.die} look={state.seats[step.seat ?? 0]?.look.die} />}
          <p>
            {costly
              ? t("costly.shown", {
                  name: names[costly.seat] ?? "",
                  played: costly.played.token + 1,
                  best: costly.best.token + 1,
                })
              : story.join(" ") || t("opening")}
          </p>
        </div>
        <Controls playback={playback} />
      </section>

      <div class="stack">
        <section class="card stack">
          <h2>{t("chances")}</h2>
          {progress === null ? (
            <Chances state={state} review={review} playback={playback} />
          ) : (
            <label class="chance-wait soft">
              {t("chances.working")}
              <progress value={progress} />
            </label>
          )}
          <p class="soft small">{t(review.exact ? "chances.exact" : "chances.estimate")}</p>
        </section>
        <FinalRanks state={state} events={record.events} />
        {review.split && <CostlyMoves state={state} review={review} shown={costly} onShow={showMove} />}
        {unmended().some(({ id }) => id.startsWith(`${match} `)) && (
          <Button icon="repeat" href="#/puzzles/mistakes">
            {puzzleText("mistakes.retry")}
          </Button>
        )}
        {review.split && <LuckAndChoices state={state} split={review.split} />}
        <section class="card stack">
          <h2>{t("about")}</h2>
          {local ? <OwnDice record={record} /> : <Proof match={match} record={record} />}
          <RulesSummary setup={{ game: state.game, players: state.players, options: state.options }} />
          {!local && (
            <div class="row">
              <ShareButton match={match} />
              <Button icon="download" onClick={() => downloadRecord(record)}>
                {t("download")}
              </Button>
            </div>
          )}
        </section>
      </div>
    </div>
  );
}

function ShareButton({ match }: { match: string }) {
  const base = useLinkBase();
  return (
    <Button
      kind="primary"
      icon="share"
      disabled={!base}
      onClick={() => shareLink(`${base}#/replay/${match}`, t("share.text"))}
    >
      {t("share")}
    </Button>
  );
}
