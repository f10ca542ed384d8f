import { expect, test } from "vitest";
import { gridOf } from "../src/boards/ludo/grid";
import { distance, offset, range } from "../src/boards/plane";
import { moveAt, offerOf, shapesOf } from "../src/boards/shapes";
import { CELL, tokensOf } from "../src/boards/view";
import { VIEWS } from "../src/boards/views";
import type { State } from "../src/protocol";
import { FOUR, last, played, SIX } from "./played";

/** What is wrong with how a position is drawn, and with what taps on it do. */
function faults(state: State, viewer: number): string[] {
  const { turn, positions } = state;
  const offer = offerOf(turn);
  const shapes = shapesOf(state, viewer, positions, { offer });
  const from = (token?: number) => tokensOf(positions[offer?.seat ?? 0] ?? [])[token ?? -1];
  const found: string[] = [];
  for (const piece of shapes.pieces) {
    const { seat, token, place } = piece;
    const name = `token ${token} of seat ${seat} in ${JSON.stringify(positions)}`;
    const spot = VIEWS[state.game].spot(state, viewer, seat, token, place);
    if (!spot.spread && distance(piece, spot) >= CELL / 2) found.push(`${name} is off its square`);
    const fronts = shapes.pieces.filter((other) => other.pile && other.seat !== seat);
    if (piece.pile && fronts.some((other) => distance(other, piece) < 0.7 * piece.radius)) {
      found.push(`${name} is hidden`);
    }
    const movable = seat === offer?.seat && offer.moves.some((move) => move.token === token);
    const reach = piece.radius * (piece.scale < 1 ? 0.3 : 0.7);
    for (const tap of [piece, ...range(8).map((eighth) => offset(piece, (eighth * Math.PI) / 4, reach, 0))]) {
      if (!piece.pile && piece.scale < 1) continue;
      const moved = from(moveAt(shapes, tap)?.token);
      if (moved !== (movable ? place : undefined)) found.push(`a tap on ${name} moves from ${moved}`);
    }
  }
  for (const ring of shapes.landings) {
    const taken = shapes.pieces.some((piece) => distance(piece, ring) < CELL);
    if (!taken && moveAt(shapes, ring) !== ring.move) found.push(`the ring at ${ring.move.to} misses`);
  }
  for (const move of offer?.moves ?? []) {
    const rings = shapes.landings.filter((ring) => ring.move.to === move.to);
    if (rings.length !== 1) found.push(`the move to ${move.to} has ${rings.length} rings`);
  }
  return found;
}

test.each(range(8))(
  "in every position of random match %i, a tap does what it points at or nothing",
  (seed) => {
    const names = FOUR.slice(0, seed % 2 ? 4 : 2 + (seed % 4) / 2);
    const steps = played("ludo", seed, names, { teams: seed % 4 === 1, blockades: seed > 4, play_on: true });
    expect(steps.filter(({ state }) => state.turn?.moves).length).toBeGreaterThan(30);
    expect(steps.flatMap(({ state }, step) => faults(state, step % names.length))).toEqual([]);
  },
);

test.each([
  [5, { tokens: 3, start_out: true }],
  [6, { tokens: 2, teams: true, blockades: true }],
  [6, { teams: true, team_size: 3, partner_rolls: true }],
])("on six arms too, with %i players and %o", (players, options) => {
  const steps = played("ludo", players, SIX.slice(0, players), options);
  expect(steps.some(({ state }) => state.turn?.moves && "for_seat" in state.turn)).toBe(
    "partner_rolls" in options,
  );
  expect(steps.flatMap(({ state }, step) => faults(state, step % players))).toEqual([]);
});

test.each([4, 6])(
  "with %i players, each way is unbroken, on the board, and shared as the engine shares it",
  (players) => {
    const setup = { game: "ludo" as const, players, options: {} };
    const { ring, starts, column, home, box } = gridOf(setup);
    for (const viewer of range(players)) {
      const spot = (seat: number, place: number) => VIEWS.ludo.spot(setup, viewer, seat, 0, place);
      const squares = range(players).flatMap((seat) =>
        range(home + 1).map((place) => ({
          ...spot(seat, place),
          id: place < column ? ((starts[seat] ?? 0) + place) % ring : `${seat}.${place}`,
          step: place ? distance(spot(seat, place - 1), spot(seat, place)) : CELL,
        })),
      );
      const astray = squares.filter(
        (square) =>
          square.step > 1.42 * CELL ||
          Math.abs(square.x) + CELL / 2 > box.width / 2 ||
          Math.abs(square.y) + CELL / 2 > box.height / 2 ||
          squares.some((other) =>
            other.id === square.id ? distance(square, other) > 0.01 : distance(square, other) < 0.99 * CELL,
          ),
      );
      expect(astray).toEqual([]);
      expect([spot(viewer, -1).x < 0, spot(viewer, -1).y > 0]).toEqual([true, true]);
    }
  },
);

test("six colours on one square of either game can all be seen", () => {
  const ludo = last(played("ludo", "", SIX));
  ludo.positions = [8, 73, 60, 47, 34, 21].map((star) => [star, -1, -1, -1]);
  const snakes = last(played("snakes", "111111", SIX));
  const porch = last(played("snakes", "", SIX));
  expect([ludo, snakes, porch].flatMap((state) => faults(state, 0))).toEqual([]);
});

test.each([
  ["three in a row", "623154422456c2c4155215336b2c3115214312b4255334231b1554524341"],
  [
    "three on a star",
    "2566b6c6b3c5314514346d2d2323214113a1532211432b5132535435c1251455114a5542413411a4121245324",
  ],
  ["three on the start", "41554135444132251115115566b6c6"],
])("tokens keep to their squares and answer taps, with %s", (_, decisions) => {
  const state = last(played("ludo", decisions));
  expect(state.turn?.moves).toBeDefined();
  expect(range(4).flatMap((viewer) => faults(state, viewer))).toEqual([]);
});

test("every colour on one star can be seen, with the size of its pile", () => {
  const state = last(played("ludo", ""));
  state.positions = [8, 47, 34, 21].map((star, seat) => range(4).map((token) => (token <= seat ? star : -1)));
  const moves = [{ token: 0, to: 10, captures: false }];
  state.turn = { id: 1, seat: 0, action: "move", deadline: null, moves };
  expect(faults(state, 0)).toEqual([]);
  const onStar = shapesOf(state, 0, state.positions).pieces.filter(({ place, pile }) => place > 0 && pile);
  expect(onStar.map(({ pile }) => pile)).toEqual([1, 2, 3, 4]);
});

test("a tap on an empty square beside a token does nothing", () => {
  const state = last(played("ludo", "41554135444132251115115566b6c6"));
  const shapes = shapesOf(state, 0, state.positions, { offer: { seat: 0, moves: state.turn?.moves ?? [] } });
  expect(moveAt(shapes, VIEWS.ludo.spot(state, 0, 0, 0, 1))).toBeUndefined();
});
