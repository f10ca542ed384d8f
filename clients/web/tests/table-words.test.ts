import { expect, test } from "vitest";
import { describePosition, moveWords, seatNames, seatPercents, standing, wholePercents } from "../src/boards";
import { range } from "../src/boards/plane";
import { VIEWS } from "../src/boards/views";
import type { Options, Seat } from "../src/protocol";
import { highlights } from "../src/table/highlights";
import { outcome, rematchNotes, teamsInWords } from "../src/table/words";
import { FOUR, last, played, SIX } from "./played";

const ludo = last(played("ludo", ""));

test("chances add up to 100, each within a point of its share", () => {
  expect(wholePercents([0.335, 0.335, 0.33])).toEqual([34, 33, 33]);
  for (const seed of range(500)) {
    const weights = range(2 + (seed % 5)).map((seat) => ((seed + 1) * (seat + 3) ** 3) % 97 || 1);
    const total = weights.reduce((a, b) => a + b);
    const percents = wholePercents(weights.map((weight) => weight / total));
    expect(percents.reduce((a, b) => a + b)).toBe(100);
    expect(percents.every((each, at) => Math.abs(each - (100 * (weights[at] ?? 0)) / total) < 1.001)).toBe(
      true,
    );
  }
});

test("partners are shown their team's whole chance", () => {
  const teams = { ...ludo, options: { teams: true } };
  expect(seatPercents(teams, [0.625, 0.375, 0.625, 0.375])).toEqual([63, 37, 63, 37]);
});

test("players who share a name are told apart by colour", () => {
  const state = last(played("snakes", "", ["Sam", "Noor", "sam"]));
  const names = seatNames(state);
  expect(names).toEqual(["Sam (Orange circle)", "Noor", "sam (Purple diamond)"]);
  expect(describePosition(state, names, state.positions)).toContain("Sam (Orange circle): the start.");
});

test("a position is said in distances, with who threatens whom", () => {
  const said = describePosition(ludo, FOUR, [[17, 21], [1, -1], [-1], [-1]]);
  expect(said).toContain(
    "token 1, a square 39 from home, threatened by Ben, 3 behind; token 2, a safe square 35 from home.",
  );
  expect(said).toContain("Ben (Green triangle): token 1, a square 55 from home; token 2, the yard.");
});

test.each<[string[], Options[]]>([
  [FOUR, [{ blockades: true, teams: true }, { blockades: true }, { safe_stars: false }]],
  [
    SIX,
    [
      { teams: true, tokens: 3 },
      { teams: true, team_size: 3, partner_rolls: true, blockades: true },
    ],
  ],
])("the threats that are named are the captures that the engine then offers, among %j", (names, rules) => {
  let captures = 0;
  for (const options of rules) {
    for (const { state } of played("ludo", 1, names, options)) {
      const { turn, positions } = state;
      if (!turn?.moves) continue;
      const named = (positions as number[][]).some((places, seat) =>
        places
          .flatMap((place) => VIEWS.ludo.threats?.(state, positions, seat, place) ?? [])
          .some((threat) => threat.seat === (turn.for_seat ?? turn.seat) && threat.behind === turn.die),
      );
      expect(named).toBe(turn.moves.some((move) => move.captures));
      captures += Number(named);
    }
  }
  expect(captures).toBeGreaterThan(10);
});

test.each([
  [-1, 0, false, "Bring out", false],
  [11, 14, true, "Capture", false],
  [12, 16, false, "Forward 4", true],
  [19, 24, false, "Escape", false],
  [5, 8, false, "To safety", false],
  [53, 56, false, "Go home", false],
])("the move from %i to %i says what it does", (from, to, captures, brief, risky) => {
  const words = moveWords(ludo, FOUR, [[from], [1], [-1], [-1]], 0, { token: 0, to, captures });
  expect(words).toMatchObject({ brief, risky });
  expect(words.full.includes("Ben")).toBe(captures || risky);
});

test("progress shows before a token is home", () => {
  expect([standing(ludo, [-1, -1]), standing(ludo, [10, -1]), standing(ludo, [56, 3])]).toEqual([
    "114 to go",
    "103 to go",
    "1/2 home",
  ]);
});

test("two against two names the partners", () => {
  const state = last(played("ludo", "", FOUR, { teams: true }));
  expect(teamsInWords(state, [1])).toBe("You play with Dara.");
  expect(teamsInWords(state, [])).toBe("Teams: Asha and Chen against Ben and Dara.");
  expect(teamsInWords(ludo, [1])).toBe("");
  expect(outcome({ ...state, ranks: [1, 3, 1, 3] }, [2])).toBe("You and Asha won!");
  expect(outcome({ ...state, ranks: [1, 3, 1, 3] }, [1])).toBe("Asha and Chen won");
});

test("six play as three pairs or two threes", () => {
  const pairs = last(played("ludo", "", SIX, { teams: true }));
  const threes = last(played("ludo", "", SIX, { teams: true, team_size: 3 }));
  expect(teamsInWords(pairs, [])).toBe("Teams: Asha and Dara against Ben and Elif against Chen and Femi.");
  expect(teamsInWords(threes, [3])).toBe("You play with Ben and Femi.");
  expect(seatPercents(pairs, [0.5, 0.3, 0.2, 0.5, 0.3, 0.2])).toEqual([50, 30, 20, 50, 30, 20]);
  expect(describePosition(pairs, SIX, pairs.positions)).toMatch(/Elif \(Yellow moon\).*Femi \(Pink heart\)/);
});

test("before a rematch, the result says whose seat a bot would take", () => {
  const seats = ludo.seats.with(1, { ...(ludo.seats[1] as Seat), left: true });
  expect(rematchNotes({ ...ludo, seats, rematch: [3] }, [0], [1, 2])).toEqual([
    "Ready for a rematch: Dara.",
    "Ben left, and will be replaced by a bot in a rematch.",
    "Away: Chen. A bot replaces anyone who is not back in time.",
  ]);
});

test("the turning point is the roll after which the winner never trailed", () => {
  const board: Options = {
    board: "custom",
    jumps: [
      [3, 60],
      [61, 10],
      [7, 95],
    ],
  };
  const won = played("snakes", "2341115", ["Asha", "Ben"], board);
  const retold = highlights(
    last(won),
    won.flatMap((step) => step.events),
  );
  expect(retold?.turningPoint).toEqual({ roll: 5, event: { type: "jumped", seat: 0, from: 7, to: 95 } });
  expect(retold?.feats).toEqual([
    { captures: 0, ladders: 1, snakes: 0 },
    { captures: 0, ladders: 1, snakes: 1 },
  ]);
});

test("a capture counts for the seat that made it", () => {
  const steps = played("ludo", 2);
  const made = FOUR.map((_, seat) =>
    steps
      .filter((_, index) => steps[index - 1]?.state.turn?.seat === seat)
      .flatMap(({ events }) => events.filter(({ type }) => type === "captured")),
  );
  const retold = highlights(
    last(steps),
    steps.flatMap((step) => step.events),
  );
  expect(made.flat().length).toBeGreaterThan(0);
  expect(retold?.feats.map(({ captures }) => captures)).toEqual(made.map(({ length }) => length));
});
