/** For screens that are about to change who this device is: whether it has a seat, and giving that up. */

import { ApiError, token } from "../app/api";
import { dispatch, seatedIn, socket, until } from "./session";

const PATIENCE_MS = 15_000;

/** Whether this device's player sits in an unfinished match. With no server to ask, it goes by what it last knew. */
export async function holdsSeat(): Promise<boolean> {
  if (!token.peek()) return false;
  socket.open();
  await until(() => socket.status.value !== "connecting");
  return seatedIn.peek() !== null;
}

/** Resolves once the server has confirmed it. If that takes too long it rejects, and the wish still stands. */
export function giveUpSeat(): Promise<void> {
  const match = seatedIn.peek();
  if (match) dispatch({ type: "leave", match });
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new ApiError("offline", socket.refusal.peek(), 0)), PATIENCE_MS);
    until(() => seatedIn.value === null).then(resolve);
  });
}
