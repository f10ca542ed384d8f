/** This device's Web Push: what the player asked for, kept in step with the browser and the server. */

import { api } from "../app/api";
import { stored } from "../app/storage";
import { language } from "../i18n";

export const TOPICS = ["turns", "friends", "rooms", "players"] as const;
export type Topic = (typeof TOPICS)[number];

export interface Wishes {
  topics: Topic[];
  /** Hours of the day, on this device's clock. */
  quiet: { start: number; end: number } | null;
}

export const NIGHT = { start: 22, end: 8 };
const WORKER_MS = 20_000;

export const wishes = stored<Wishes>("push", 1, { topics: [], quiet: NIGHT }, (value) =>
  Array.isArray((value as Partial<Wishes> | null)?.topics),
);

export type Obstacle = "insecure" | "install" | "unsupported" | "denied" | "dismissed" | "no_service";

export class PushFailure extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle);
  }
}

/** What stops this browser from being pushed to, if anything. */
export function obstacle(): Obstacle | null {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    // Only Apple's phones and tablets have this, and they push only to an installed app.
    return "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints
      ? "install"
      : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : null;
}

/** Keeps the wishes only if the browser and the server both take them. Call it straight from the player's tap. */
export async function choose(next: Wishes): Promise<void> {
  if (next.topics.length && (await Notification.requestPermission()) !== "granted") {
    throw new PushFailure(obstacle() ?? "dismissed");
  }
  if (next.topics.length) await subscribe(next);
  else if (wishes.peek().topics.length) await unsubscribe();
  wishes.value = next;
}

/** The browser's endpoint, the account, the language and the time zone may each have changed since last time. */
export async function renew(): Promise<void> {
  const wanted = wishes.peek();
  if (!wanted.topics.length) return;
  if (!obstacle() && Notification.permission === "granted") await subscribe(wanted);
  else await choose({ ...wanted, topics: [] });
}

async function subscribe({ topics, quiet }: Wishes): Promise<void> {
  const { key } = await api<{ key: string }>("push");
  const subscription = await browserSubscription(key).catch((error) => {
    console.warn(error);
    throw new PushFailure("no_service");
  });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const body = {
    ...subscription.toJSON(),
    topics,
    language: language.peek(),
    quiet: quiet && { ...quiet, zone },
  };
  await api("me/push", { method: "PUT", body, authorised: true });
}

async function browserSubscription(key: string): Promise<PushSubscription> {
  const late = new Promise<never>((_, reject) => setTimeout(reject, WORKER_MS));
  const { pushManager } = await Promise.race([navigator.serviceWorker.ready, late]);
  const wanted = { userVisibleOnly: true, applicationServerKey: key };
  const subscribed = pushManager.subscribe(wanted).catch(async (error) => {
    // The browser holds a subscription for another key, as after the server lost its database.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(wanted);
  });
  return Promise.race([subscribed, late]);
}

async function unsubscribe(): Promise<void> {
  await api("me/push", { method: "DELETE", authorised: true });
  const registration = await navigator.serviceWorker?.getRegistration();
  await (await registration?.pushManager?.getSubscription())?.unsubscribe();
}
