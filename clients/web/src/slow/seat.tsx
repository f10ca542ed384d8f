/** Asking for a seat in a slow match, which a player may do whatever else they are in. */

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { navigate } from "../app/router";
import { Slot } from "../app/slots";
import { Connecting } from "../online/Ready";
import { ask } from "../online/request";
import { matchPath } from "../online/screens";
import { socket } from "../online/session";
import type { ClientMessage } from "../protocol";
import { useAttempt } from "../ui/attempt";

/** The session calls a player only to their live seat, so this goes to the match itself. */
export function useSeatRequest() {
  const { running, failure, attempt } = useAttempt(String);
  const send = (message: ClientMessage) =>
    attempt(async () => {
      const asked = location.hash;
      const { match } = await ask(message, "snapshot");
      if (location.hash === asked) navigate(matchPath(match), { replace: true });
    });
  return { running, failure, send };
}

export function Connected({ children }: { children: ComponentChildren }) {
  useEffect(() => socket.open(), []);
  if (socket.status.value !== "open") return <Connecting />;
  return (
    <>
      <Slot name="identity" />
      {children}
    </>
  );
}
