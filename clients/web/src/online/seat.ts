/** For screens that are about to change who this device is: whether it has a seat, and giving that up. */

import { effect } from "@preact/signals";
import { ApiError, token } from "../app/api";
import { seatedIn, socket } from "./session";

const PATIENCE_MS = 15_000;

/** Whether this device's player sits in an unfinished match. With no server to ask, it goes by what it last knew. */
export async function holdsSeat(): Promise<boolean> {
  if (!token.peek()) return false;
  socket.open();
  await until(() => socket.status.value !== "connecting").catch(() => {});
  return seatedIn.peek() !== null;
}

/** Resolves once the server has confirmed it. */
export function giveUpSeat(): Promise<void> {
  socket.send({ type: "leave" });
  return until(() => seatedIn.value === null);
}

function until(holds: () => boolean): Promise<void> {
  let stop = () => {};
  return new Promise<void>((resolve, reject) => {
    setTimeout(() => reject(new ApiError("offline", socket.refusal.peek(), 0)), PATIENCE_MS);
    stop = effect(() => {
      if (holds()) resolve();
    });
  }).finally(() => stop());
}
