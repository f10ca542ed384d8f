/** How this player stands with the server: the name that strangers see, any suspension, and whether they are staff. */

import { computed, signal } from "@preact/signals";
import { api, token } from "../app/api";

export interface Suspension {
  reason: string;
  since: number;
  until: number | null;
}

export interface Standing {
  public_name: string;
  name_fault: "obscene" | "staff" | "denied" | null;
  suspension: Suspension | null;
  renamed_at: number | null;
  walkouts: number;
  queue_after: number | null;
  staff: boolean;
  open_reports: number;
}

const kept = signal<{ holder: string; standing: Standing } | null>(null);
let asked = 0;

export const standing = computed(() => (kept.value?.holder === token.value ? kept.value.standing : null));

/** Gives null for a visitor with no account. */
export async function readStanding(): Promise<Standing | null> {
  const [holder, turn] = [token.peek(), ++asked];
  if (!holder) return null;
  const answer = await api<Standing>("me/standing", { authorised: true });
  if (turn === asked) kept.value = { holder, standing: answer };
  return answer;
}

export function refreshStanding(): void {
  readStanding().catch(() => {});
}
