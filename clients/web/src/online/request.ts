/** How any feature, whenever it loads, hears the server and asks things of it. */

import { useState } from "preact/hooks";
import type { ClientMessage, Received, ServerMessage } from "../protocol";
import { socket } from "./session";
import { t } from "./text";
import { explain } from "./words";

type Kind = ServerMessage["type"];

/** Hears each message of one type, after the session has. Returns the function that stops listening. */
export function hear<T extends Kind>(type: T, listener: (message: Received<T>) => void): () => void {
  return socket.listen((message) => message.type === type && listener(message as Received<T>));
}

let requests = 0;

/** Sends a request once, and gives the next message of type `answer`. Rejects with a sentence for the player. */
export function ask<T extends Kind>(message: ClientMessage, answer: T): Promise<Received<T>> {
  const ref = `ask-${++requests}`;
  let stops: (() => void)[] = [];
  return new Promise<Received<T>>((resolve, reject) => {
    stops = [
      hear(answer, resolve),
      hear("error", (error) => error.ref === ref && reject(explain(error))),
      socket.status.subscribe((status) => status === "open" || reject(t("link.lost"))),
    ];
    // On a link that has gone silent, the player should not be left watching a dead button.
    socket.probe();
    socket.send({ ...message, ref });
  }).finally(() => {
    for (const stop of stops) stop();
  });
}

/** A button's request: whether it is under way, and why it failed. */
export function useRequest(answer: Kind) {
  const [state, setState] = useState({ waiting: false, failure: "" });
  function send(message: ClientMessage): void {
    setState({ waiting: true, failure: "" });
    ask(message, answer).then(
      () => setState({ waiting: false, failure: "" }),
      (failure) => setState({ waiting: false, failure }),
    );
  }
  return { ...state, send };
}
