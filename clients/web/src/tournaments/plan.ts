/** What an organiser chooses besides the rules. It is kept in the form's URL. */

import type { Setup, TournamentWish } from "../protocol";

/** The values on offer. */
export const CHOICES = {
  format: ["points", "knockout"],
  rounds: [1, 2, 3, 4, 5, 6, 8],
  final: [false, true],
  minutes: [15, 30, 45, 60, 90, 0],
  entrants: [8, 16, 32, 64, 250, 1000],
  turn_seconds: [15, 30, 60, 120],
  break_seconds: [10, 20, 60, 300],
  latecomers: ["ask", "welcome", "refuse"],
  plays: [false, true],
} as const;

export const TABLE_SIZES = [2, 3, 4];

export type Plan = { [Field in keyof typeof CHOICES]: (typeof CHOICES)[Field][number] } & { name: string };

const USUAL: Plan = {
  format: "points",
  rounds: 3,
  final: false,
  minutes: 45,
  entrants: 16,
  turn_seconds: 15,
  break_seconds: 20,
  latecomers: "ask",
  plays: false,
  name: "",
};

export const PLAN_FIELDS = Object.keys(USUAL) as (keyof Plan)[];

/** A value that is not on offer is taken as the usual one. */
export function readPlan(query: URLSearchParams): Plan {
  const chosen = Object.entries(CHOICES).flatMap(([field, values]) =>
    values.flatMap((value) => (`${value}` === query.get(field) ? [[field, value]] : [])),
  );
  const plan: Plan = { ...USUAL, ...Object.fromEntries(chosen), name: query.get("name") ?? "" };
  return offered("latecomers", plan).includes(plan.latecomers) ? plan : { ...plan, latecomers: "ask" };
}

/** Nobody comes into a knockout late without asking. */
export function offered<Field extends keyof typeof CHOICES>(field: Field, { format }: Plan): Plan[Field][] {
  const values: readonly unknown[] = CHOICES[field];
  return values.filter((value) => value !== "welcome" || format !== "knockout") as Plan[Field][];
}

export function withPlan(query: string, plan: Plan): URLSearchParams {
  const written = new URLSearchParams(query);
  for (const field of PLAN_FIELDS) if (plan[field] !== USUAL[field]) written.set(field, `${plan[field]}`);
  return written;
}

export function wishOf(
  setup: Setup,
  { plays: _, entrants: __, name, minutes, ...plan }: Plan,
): TournamentWish {
  return {
    ...setup,
    ...plan,
    final: plan.final && plan.format === "points",
    ...(minutes ? { minutes } : {}),
    ...(name.trim() ? { name } : {}),
  };
}

/** The most rounds on offer that are no more than `rounds`. */
export const roundsOnOffer = (rounds: number) => CHOICES.rounds.findLast((each) => each <= rounds);
