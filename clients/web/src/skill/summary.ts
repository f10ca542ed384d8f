/** A career as the engine sums it up, on the server and on this device alike. */
export interface Summary {
  skill: number | null;
  margin: number | null;
  matches: number;
  choices: number;
  between: [string, string] | null;
  landmarks: { level: string; skill: number }[];
  trend: number[];
  luck: number;
  mistakes: { kind: string; cost: number }[];
}

/** The engine's own record of a career. The page only keeps it. */
export type Career = Record<string, unknown>;
