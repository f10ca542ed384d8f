/** What the ranks of a finished match count for, given that a player who leaves wins nothing. */

import type { State } from "../protocol";

export const forfeited = (state: State, seat: number) => state.forfeited?.includes(seat) ?? false;

/** Each seat with its place, best first. A tournament counts those who left as last. */
export function places(state: State): { seat: number; rank: number; won: boolean }[] {
  const ranks = state.ranks ?? [];
  const stayed = ranks.filter((_, seat) => !forfeited(state, seat));
  return ranks
    .map((reached, seat) => {
      const gone = forfeited(state, seat);
      const rank = state.tournament ? 1 + stayed.filter((other) => gone || other < reached).length : reached;
      return { seat, rank, won: rank === 1 && !gone };
    })
    .sort((a, b) => a.rank - b.rank);
}

export const winners = (state: State) => places(state).flatMap(({ seat, won }) => (won ? [seat] : []));
