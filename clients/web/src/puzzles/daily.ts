/** Which set is today's, and how the player is getting on. Days are those of the device's calendar. */

import { stored } from "../app/storage";

export interface Answer {
  token: number;
  right: boolean;
}

interface Progress {
  /** The day that `answers` belong to. */
  day: number;
  answers: Answer[];
  /** The last day whose set was finished, and how many days in a row ended with it. */
  finished: number;
  streak: number;
}

export const IN_A_SET = 5;
const DAY_MS = 86_400_000;

export const progress = stored<Progress>(
  "puzzles.daily",
  1,
  { day: 0, answers: [], finished: 0, streak: 0 },
  (value) => {
    const { day, answers, finished, streak } = (value ?? {}) as Progress;
    const whole = [day, finished, streak].every(Number.isInteger);
    return whole && Array.isArray(answers) && answers.every((each) => Number.isInteger(each?.token));
  },
);

export function today(now = new Date()): number {
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

export function dateOf(day: number): Date {
  return new Date(day * DAY_MS);
}

export function answersOn(day: number): Answer[] {
  return progress.value.day === day ? progress.value.answers : [];
}

/** The day to show to someone who comes back to the screen. Midnight takes no half-done set away. */
export function dayToShow(shown: number, now = today()): number {
  const begun = answersOn(shown).length % IN_A_SET > 0;
  return begun && now - shown <= 1 ? shown : now;
}

/** A streak lives until a whole day has gone by unplayed. */
export function streakOn(day: number): number {
  return day - progress.value.finished <= 1 ? progress.value.streak : 0;
}

/** Only the first answer to a puzzle counts, from whichever tab it comes. */
export function answer(day: number, number: number, given: Answer): void {
  const before = answersOn(day);
  if (before.length !== number) return;
  const answers = [...before, given];
  const counts = answers.length === IN_A_SET && day > progress.value.finished;
  progress.value = {
    ...progress.value,
    day,
    answers,
    ...(counts && { finished: day, streak: streakOn(day) + 1 }),
  };
}
