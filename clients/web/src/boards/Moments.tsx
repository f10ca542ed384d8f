/** What a board adds to the great moments: a burst, confetti, a few words. */

import { useEffect, useState } from "preact/hooks";
import type { GameEvent, Setup } from "../protocol";
import type { Journey, Outcome } from "./animations";
import { EMBLEMS } from "./emblems";
import { pose } from "./motion";
import { type Point, range } from "./plane";
import type { Stage } from "./stage";
import { SeatBadge } from "./Token";
import { t } from "./text";
import { tokensOf } from "./view";
import { VIEWS } from "./views";
import "./moments.css";

const SPARKS = 12;
const CONFETTI = 56;

interface MomentsProps {
  setup: Setup;
  viewer: number | null;
  stage: Stage<Outcome>;
}

interface Burst {
  id: number;
  kind: GameEvent["type"];
  at: Point;
}

/** Whether a token ended in the upper half, where words would hide it. */
function upstage(setup: Setup, viewer: number | null, journey?: Journey): boolean {
  if (!journey) return false;
  const { box, spot } = VIEWS[setup.game];
  const { y, height } = box(setup);
  return spot(setup, viewer, journey.seat, journey.token, journey.places.at(-1) ?? 0).y < y + height / 2;
}

export function Moments({ setup, viewer, stage }: MomentsProps) {
  const [burst, setBurst] = useState<Burst | null>(null);
  const playing = stage.playing.value;
  useEffect(() => {
    const { event, ms } = playing ?? {};
    if (!ms || (event?.type !== "captured" && event?.type !== "came_home" && event?.type !== "placed"))
      return;
    const token = "token" in event ? event.token : 0;
    const place = "from" in event ? event.from : tokensOf(stage.positions.peek()?.[event.seat] ?? 0)[token];
    const at = VIEWS[setup.game].spot(setup, viewer, event.seat, token, place ?? 0);
    setBurst((last) => ({ id: (last?.id ?? 0) + 1, kind: event.type, at }));
  }, [playing]);
  const words = stage.words.value;
  return (
    <div class="moments" aria-hidden="true">
      {burst && (
        <div key={burst.id} class={`burst ${burst.kind}`} style={{ transform: pose(setup, burst.at) }}>
          {range(SPARKS).map((spark) => (
            <i key={spark} style={{ "--turn": `${spark / SPARKS}turn` }} />
          ))}
        </div>
      )}
      {burst?.kind === "placed" && <Confetti key={`confetti ${burst.id}`} />}
      {words && (
        <p
          key={words.phrase[0]}
          class={upstage(setup, viewer, words.after) ? "callout low" : "callout"}
          dir="auto"
        >
          {words.seat !== null && <SeatBadge setup={setup} seat={words.seat} />}
          {t(...words.phrase)}
        </p>
      )}
    </div>
  );
}

function Confetti() {
  // Multiples of irrational numbers scatter evenly, with no clumps.
  const scatter = (flake: number, by: number) => (flake * by) % 1;
  return (
    <div class="confetti">
      {range(CONFETTI).map((flake) => (
        <i
          key={flake}
          class={`colour-${flake % EMBLEMS.length}`}
          style={{
            "--across": scatter(flake, Math.SQRT2),
            "--late": scatter(flake, Math.LN2),
            "--drift": scatter(flake, Math.E) - 0.5,
          }}
        />
      ))}
    </div>
  );
}
