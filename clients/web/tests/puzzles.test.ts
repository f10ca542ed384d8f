import { beforeEach, expect, test } from "vitest";
import { answer, answersOn, dayToShow, IN_A_SET, progress, streakOn, today } from "../src/puzzles/daily";
import { collectMistakes, ownMistakes, tried, unmended } from "../src/puzzles/ownMistakes";
import { isBest } from "../src/puzzles/puzzle";
import { puzzlesOn } from "../src/puzzles/sets";
import type { Review } from "../src/replay/review";

const DAY = 20_000;

function finish(day: number): void {
  for (let number = 0; number < IN_A_SET; number++) answer(day, number, { token: 0, right: number < 3 });
}

beforeEach(() => {
  progress.value = { day: 0, answers: [], finished: 0, streak: 0 };
  ownMistakes.value = [];
});

test("a day lasts from one local midnight to the next", () => {
  expect(today(new Date(2027, 2, 28, 0, 0))).toBe(today(new Date(2027, 2, 28, 23, 59)));
  expect(today(new Date(2027, 2, 29, 0, 0))).toBe(today(new Date(2027, 2, 28, 23, 59)) + 1);
});

test("half a year brings no puzzle twice, and each has one right square to move to", () => {
  const puzzles = Array.from({ length: 180 }, (_, ahead) => puzzlesOn(DAY + ahead)).flat();
  expect(new Set(puzzles.map((each) => JSON.stringify(each))).size).toBe(180 * IN_A_SET);
  for (const puzzle of puzzles) {
    const right = puzzle.moves.filter(({ token }) => isBest(puzzle, token));
    expect(right).toEqual(puzzle.moves.filter(({ kind }) => !kind));
  }
});

test("only the first answer to a puzzle counts", () => {
  answer(DAY, 0, { token: 1, right: false });
  answer(DAY, 0, { token: 2, right: true });
  expect(answersOn(DAY)).toEqual([{ token: 1, right: false }]);
  expect(answersOn(DAY + 1)).toEqual([]);
});

test("a streak grows with each day finished, and ends after a day missed", () => {
  finish(DAY);
  finish(DAY + 1);
  answer(DAY + 2, 0, { token: 0, right: true });
  expect([streakOn(DAY + 1), streakOn(DAY + 2), streakOn(DAY + 3)]).toEqual([2, 2, 0]);
  finish(DAY + 3);
  expect(streakOn(DAY + 3)).toBe(1);
});

test("a screen left open moves on to the new day, but lets last night's set be finished", () => {
  expect(dayToShow(DAY, DAY + 1)).toBe(DAY + 1);
  answer(DAY, 0, { token: 0, right: true });
  expect([dayToShow(DAY, DAY + 1), dayToShow(DAY, DAY + 2)]).toEqual([DAY, DAY + 2]);
  finish(DAY);
  expect([dayToShow(DAY, DAY), dayToShow(DAY, DAY + 1)]).toEqual([DAY, DAY + 1]);
});

test("flying west into yesterday neither ends a streak nor adds to it", () => {
  for (const day of [DAY, DAY + 1, DAY, DAY + 1]) finish(day);
  expect(streakOn(DAY + 1)).toBe(2);
});

test("a player's own mistakes are collected once, and come round until they are mended", () => {
  const costly = (step: number, seat: number) => ({ step, seat, die: 3, played: { token: 1 }, moves: [] });
  const steps = [{ positions: [] }, { positions: [] }, { positions: [], turn: { for_seat: 2 } }];
  const costliest = [costly(1, 0), costly(2, 1), costly(3, 0)];
  const review = { players: 4, options: {}, steps, costliest } as unknown as Review;
  const waiting = () => unmended().map(({ id, seat }) => `${id} for ${seat}`);
  const tryFirst = (mended: boolean) => tried(unmended()[0] ?? expect.unreachable(), mended);

  collectMistakes("m", review, [0]);
  expect(waiting()).toEqual(["m 1 for 0", "m 3 for 2"]);
  tryFirst(false);
  tryFirst(true);
  collectMistakes("m", review, [0]);
  expect(waiting()).toEqual(["m 1 for 0"]);
});
