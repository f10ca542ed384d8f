/** A die: a cube while it rolls, one crisp face at rest. It is a picture: whatever holds it says what was rolled. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { look as ownLook } from "../app/settings";
import type { Seat } from "../protocol";
import type { Outcome } from "./animations";
import type { DieState, Stage } from "./stage";
import "./die.css";

/** The pips of each face, on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SIDES = ["front", "back", "top", "bottom", "right", "left"];

/** The numbers on SIDES when `face` is in front. Opposite sides add up to seven. */
function arrangement(face: number): number[] {
  const others = [1, 2, 3].filter((low) => low !== face && low !== 7 - face);
  return [face, ...others].flatMap((each) => [each, 7 - each]);
}

const twinkle = (x: number, y: number) => `M${x} ${y - 6}q0 6 6 6-6 0-6 6 0-6-6-6 6 0 6-6`;

const ENGRAVINGS: Record<string, string> = {
  ruby: "M-20-42h40l22 22v40L20 42h-40l-22-22v-40zM-20-42-42 20 20 42 42-20z",
  jade: "M-46 14C-20 20-22-16 4-12S24-36 44-38M-30 45C-16 24 8 40 20 18S38 10 46 2M-44-22Q-20-20-12-45",
  midnight: [twinkle(0, -36), twinkle(-38, 12), twinkle(38, -12), twinkle(7, 38)].join(""),
  gold: "M-32-42h64q0 10 10 10v64q-10 0-10 10h-64q0-10-10-10v-64q10 0 10-10z",
};

const LANDING = [
  { transform: "translateY(-30%) rotateX(-400deg) rotateY(-290deg) rotateZ(-70deg)" },
  { transform: "translateY(4%) rotateX(-70deg) rotateY(-40deg) rotateZ(-14deg)", offset: 0.55 },
  { transform: "translateY(-9%) rotateX(14deg) rotateY(8deg) rotateZ(4deg)", offset: 0.8 },
  { transform: "translateY(0) rotateX(0) rotateY(0) rotateZ(0)" },
];

interface DieProps extends Partial<Pick<DieState, "tumbling" | "landing">> {
  /** 0 for a die that has not been rolled. */
  face: number;
  look?: string;
}

export function Die({ face, look = ownLook.value.die, tumbling, landing }: DieProps) {
  const cube = useRef<HTMLSpanElement>(null);
  const [landed, setLanded] = useState<DieState["landing"]>(null);
  const moving = tumbling || (landing && landing !== landed);
  useLayoutEffect(() => {
    if (!landing || landing === landed) return;
    const animation = cube.current?.animate(LANDING, { duration: landing.ms * 0.85 });
    animation?.addEventListener("finish", () => setLanded(landing));
    return () => animation?.cancel();
  }, [landing]);
  return (
    <span
      class={tumbling ? "die tumbling" : moving ? "die" : "die resting"}
      data-look={look}
      data-face={face}
      aria-hidden="true"
    >
      <span class="die-cube" ref={cube}>
        {(moving ? arrangement(face) : [face]).map((number, side) => (
          <span key={SIDES[side]} class={`die-side die-${SIDES[side]}`}>
            <svg viewBox="-50 -50 100 100" aria-hidden="true">
              <path class="die-engraving" d={ENGRAVINGS[look]} />
              {PIPS[number - 1]?.map((pip) => (
                <circle
                  key={pip}
                  class={number === 1 ? "ace" : undefined}
                  cx={((pip % 3) - 1) * 25}
                  cy={(Math.floor(pip / 3) - 1) * 25}
                  r={number === 1 ? 15 : 9.5}
                />
              ))}
            </svg>
          </span>
        ))}
      </span>
    </span>
  );
}

/** The die of a match in play, in the style of whoever rolled it. */
export function StageDie({ stage, seats }: { stage: Stage<Outcome>; seats?: (Pick<Seat, "look"> | null)[] }) {
  const { seat, ...die } = stage.die.value;
  return <Die {...die} look={seat === null ? undefined : seats?.[seat]?.look.die} />;
}
