/** The signed-in player's account, as the server last gave it. A copy is kept, so that it shows offline. */

import { computed, effect } from "@preact/signals";
import { ApiError, api, reachable, token } from "../app/api";
import { hidden } from "../app/document";
import { look, type OwnLook } from "../app/settings";
import { askToPersist, stored } from "../app/storage";
import type { GameName } from "../protocol";

export interface Me {
  id: string;
  name: string;
  created_at: number;
  coins: number;
  owned: string[];
  look: OwnLook;
  check_in: { done: boolean; streak: number; reward: number; rewards: number[]; next_day_at: number };
  games: Record<GameName, { played: number; won: number }>;
  email: string | null;
  devices: number;
  now: number;
}

export const FREE_LOOK: OwnLook = { die: "ivory", token: "pawn", board: "meadow" };
const SIGN_IN_MS = 15_000;

const kept = stored<{ token: string; me: Me } | null>("account", 1, null, (value) => {
  const copy = (value as { me?: Partial<Me> } | null)?.me;
  return value === null || Boolean(copy?.look && copy.games && copy.owned && copy.check_in?.rewards);
});

export const me = computed(() => (kept.value && kept.value.token === token.value ? kept.value.me : null));

export const played = (account: Me) =>
  Object.values(account.games).reduce((sum, game) => sum + game.played, 0);

/** Whether losing the account would be a loss. */
export function holdsSomething(account: Me): boolean {
  return Boolean(account.coins || account.owned.length || account.email || played(account));
}

/** Counts changes, so that a slow read cannot undo one on screen. */
let changes = 0;
let midnight: ReturnType<typeof setTimeout> | undefined;

export function keep(holder: string, account: Me): Me {
  if (holder !== token.peek()) return account;
  kept.value = { token: holder, me: account };
  if (JSON.stringify(account.look) !== JSON.stringify(look.peek())) look.value = account.look;
  if (holdsSomething(account)) askToPersist();
  clearTimeout(midnight);
  midnight = setTimeout(refreshQuietly, account.check_in.next_day_at - account.now + 1000);
  return account;
}

/** Gives the token, after making a guest if this is a newcomer. */
export async function ensureToken(): Promise<string> {
  if (!token.peek()) {
    const { signedIn, socket } = await import("../online/session");
    let stop = () => {};
    await new Promise((resolve, reject) => {
      const fail = () => reject(new ApiError("offline", socket.refusal.peek(), 0));
      signedIn().then(resolve);
      setTimeout(fail, SIGN_IN_MS);
      const before = socket.status.peek();
      stop = socket.status.subscribe((status) => status !== before && status === "lost" && fail());
    }).finally(() => stop());
  }
  return token.peek() as string;
}

export async function refresh(): Promise<Me> {
  const holder = await ensureToken();
  const before = changes;
  const account = await api<Me>("me", { authorised: true });
  return before === changes ? keep(holder, account) : account;
}

export function refreshQuietly(): void {
  if (token.peek()) refresh().catch(() => {});
}

/** Calls a route under `me` that answers with the account. */
export async function change(method: string, path: string, body?: unknown): Promise<Me> {
  const holder = await ensureToken();
  const account = await api<Me>(`me${path}`, { method, body, authorised: true });
  changes++;
  return keep(holder, account);
}

export function followAccount(): void {
  effect(() => {
    // Only a missing token clears the copy: another tab's new token and its copy arrive one at a time.
    if (token.value || !kept.peek()) return;
    kept.value = null;
    look.value = FREE_LOOK;
  });
  effect(() => {
    if (token.value && reachable.value && !hidden.value) refreshQuietly();
  });
}
