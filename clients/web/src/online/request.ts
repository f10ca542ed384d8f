import { useState } from "preact/hooks";
import type { ClientMessage, Received } from "../protocol";
import { ask } from "./session";

/** A button's request for a seat or a view: whether it is under way, and why it failed. */
export function useRequest(onGranted?: (snapshot: Received<"snapshot">) => void) {
  const [state, setState] = useState({ waiting: false, failure: "" });
  function send(message: ClientMessage): void {
    setState({ waiting: true, failure: "" });
    ask(message).then(onGranted, (failure) => setState({ waiting: false, failure }));
  }
  return { ...state, send };
}
