/** For screens that are about to change who this device is. */

import { token } from "../app/api";
import { seatedIn, socket, until } from "./session";

/** Whether this device's player sits in an unfinished match. With no server to ask, it goes by what it last knew. */
export async function holdsSeat(): Promise<boolean> {
  if (!token.peek()) return false;
  socket.open();
  await until(() => socket.status.value !== "connecting");
  return seatedIn.peek() !== null;
}
