import type { ClientMessage, Transport } from "../protocol";
import type { Socket } from "./socket";

const RESEND_MS = 1500;
export const DECISION_REF = "decision";

/** Repeats a roll or a move until its turn is over or it is refused. Each names its turn, so it counts once. */
export function resending(socket: Socket): Transport {
  let followed: string | null = null;
  let pending: Extract<ClientMessage, { turn: number }> | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function deliver(): void {
    clearTimeout(timer);
    if (!pending) return;
    socket.send(pending);
    timer = setTimeout(() => {
      if (pending) socket.probe();
      deliver();
    }, RESEND_MS);
  }

  socket.listen((message) => {
    if (message.type === "snapshot") {
      if (message.match !== followed || message.state.turn?.id !== pending?.turn) pending = null;
      followed = message.match;
      deliver();
    } else if (message.type === "update") {
      if (message.patch.turn !== undefined && message.patch.turn?.id !== pending?.turn) pending = null;
    } else if (message.type === "error") {
      if (message.ref === DECISION_REF && message.code !== "unavailable") pending = null;
    } else if (message.type === "outage") {
      if (!message.active) deliver();
    } else if (message.type === "left" || message.type === "unwatched") {
      pending = null;
    }
  });

  return {
    listen: (listener) => socket.listen(listener),
    send(message) {
      if (message.type === "roll" || message.type === "move") {
        pending = { ...message, ref: DECISION_REF };
        deliver();
      } else {
        socket.send(message);
      }
    },
  };
}
