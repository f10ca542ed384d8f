/** The player's friends and invitations, as the server last gave them. */

import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { explain as explainAccount } from "../accounts/attempt";
import { ApiError, api, token } from "../app/api";
import { hidden } from "../app/document";
import { isGameName } from "../app/games";
import { takeDown } from "../notifications/listen";
import { hear } from "../online/request";
import { socket } from "../online/session";
import type { GameName, Options } from "../protocol";
import { useAttempt as useExplainedAttempt } from "../ui/attempt";
import { t } from "./text";

export interface Person {
  id: string;
  name: string;
}

export interface Friend extends Person {
  record: { played: number; won: number; lost: number };
  presence: "offline" | "online" | "playing";
  match: string | null;
}

export interface Challenge {
  id: string;
  friend: Person;
  sent: boolean;
  game: GameName;
  options: Options;
  turn_seconds: number;
  expires: number;
}

interface FriendList {
  code: string;
  hidden: boolean;
  friends: Friend[];
  asked: Person[];
}

interface Invitations {
  challenges: Challenge[];
  requests: Person[];
}

const PRESENCE_MS = 5000;

/** A route under `me`, of which only the answer last asked for is kept. */
function mirror<T>(path: string) {
  const data = signal<T | null>(null);
  const error = signal<unknown>(null);
  let asked = 0;
  async function read(): Promise<void> {
    if (!token.peek()) return;
    const mine = ++asked;
    try {
      const answer = await api<T>(`me/${path}`, { authorised: true });
      if (mine === asked) [data.value, error.value] = [answer, null];
    } catch (failure) {
      if (mine === asked) error.value = failure;
    }
  }
  token.subscribe(() => {
    asked++;
    data.value = null;
  });
  return { data, error, read };
}

export const list = mirror<FriendList>("friends");
export const invitations = mirror<Invitations>("invitations");
/** Counts the server's hints, for what is read elsewhere. */
export const changes = signal(0);

export const challenges = () =>
  invitations.data.value?.challenges.filter(({ game }) => isGameName(game)) ?? [];

async function refresh(): Promise<void> {
  changes.value = changes.peek() + 1;
  await Promise.all([invitations.read(), list.data.peek() && list.read()]);
}

/** Calls a route under `me`. Even a refusal may mean that what is on screen is out of date. */
export function act<T>(method: string, path: string, body?: unknown): Promise<T> {
  return api<T>(`me/${path}`, { method, body, authorised: true }).finally(refresh);
}

/** Reads the list now, and keeps presence fresh while the tab is in view. */
export function useFriends(): FriendList | null {
  const anyone = Boolean(list.data.value?.friends.length);
  useEffect(() => {
    if (hidden.value) return;
    list.read();
    const timer = anyone ? setInterval(list.read, PRESENCE_MS) : undefined;
    return () => clearInterval(timer);
  }, [hidden.value, token.value, anyone]);
  return list.data.value;
}

const CODES = [
  "not_found",
  "blocked",
  "own_link",
  "too_many_friends",
  "not_friends",
  "already_seated",
  "database_off",
] as const;

export function explain(error: unknown): string {
  const known = error instanceof ApiError && CODES.find((code) => code === error.code);
  return known ? t(`error.${known}`) : explainAccount(error);
}

export const useAttempt = () => useExplainedAttempt(explain);

hear("changed", ({ what }) => what === "invitations" && refresh());
socket.status.subscribe((status) => status === "open" && refresh());

effect(() => {
  const open = challenges();
  // One that is withdrawn at once has had its notice, and is in no list that this page has read.
  takeDown((path) => path.startsWith("/challenge/") && !open.some(({ id }) => path === `/challenge/${id}`));
  if (!open.length) return;
  const lapses = Math.min(...open.map(({ expires }) => expires));
  const timer = setTimeout(invitations.read, Math.max(lapses - socket.now(), 0) + 1000);
  return () => clearTimeout(timer);
});
