/** Shows the server's notifications in the page, and tells the server whether the player can see it. */

import { effect } from "@preact/signals";
import { attention } from "../app/activity";
import { announce } from "../app/announcements";
import { hidden } from "../app/document";
import { notify } from "../app/notices";
import { address, navigate, pathOf } from "../app/router";
import { language } from "../i18n";
import { playerName } from "../i18n/names";
import { hear } from "../online/request";
import { socket } from "../online/session";
import { t } from "./text";

/** The home page has a card of its own for these. */
const SHOWN_AT_HOME = /^(your_turn|friend_request|(slow_)?challenge|challenge_returned|player_waiting)$/;
/** These only tell of something, so they go by themselves. */
const PASSING = /^(new_friend|challenge_declined)$/;

const shown = new Map<string, { path: string; dismiss: () => void }>();
let inTitle = "";

export function takeDown(isStale: (path: string) => boolean): void {
  for (const each of shown.values()) if (isStale(pathOf(each.path))) each.dismiss();
}

hear("notification", ({ kind, path, name, text }) => {
  const sentence = (text[language.peek()] ?? text.en ?? "").replace(name, () => playerName(name));
  const here = pathOf(address.peek());
  shown.get(kind)?.dismiss();
  if (hidden.peek() && attention.peek() === inTitle) attention.value = inTitle = sentence;
  if (PASSING.test(kind)) notify(sentence);
  else if (here === pathOf(path) || (here === "/" && SHOWN_AT_HOME.test(kind))) announce(sentence);
  else shown.set(kind, { path, dismiss: notify(sentence, { label: t("open"), run: () => navigate(path) }) });
});

address.subscribe((now) => takeDown((path) => path === pathOf(now)));

effect(() => {
  const visible = !hidden.value;
  if (socket.status.value === "open") socket.send({ type: "visibility", visible });
  if (!visible) return;
  if (attention.peek() === inTitle) attention.value = "";
  inTitle = "";
});

// A tap on a pushed notification, when the page is already open.
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (data?.open && data.open !== address.peek()) navigate(data.open);
});
