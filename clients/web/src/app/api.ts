/** The HTTP API, and the token that names this player. */

import { signal } from "@preact/signals";
import type { Reason } from "../protocol";
import { stored } from "./storage";

/** Setting it switches player: the socket says hello again, in every tab. Null makes a new guest. */
export const token = stored<string | null>(
  "token",
  1,
  null,
  (value) => value === null || typeof value === "string",
);

/** False from a call that could not reach the server until one that does. */
export const reachable = signal(true);

export type { Reason };

export class ApiError extends Error {
  /** `code` is the server's, or `offline` (with status 0) when it could not be reached. */
  constructor(
    readonly code: string,
    message: string,
    readonly status: number,
    readonly reason?: Reason,
  ) {
    super(message);
  }
}

interface Call {
  method?: string;
  /** Sent as JSON; makes POST the default method. */
  body?: unknown;
  authorised?: boolean;
}

const TIMEOUT_MS = 20_000;

/** Calls `api/<path>`, relative to the page. Gives the JSON answer (null if empty) or throws an ApiError. */
export async function api<T>(path: string, { method, body, authorised }: Call = {}): Promise<T> {
  const headers: Record<string, string> = {};
  if (authorised && token.peek()) headers.Authorization = `Bearer ${token.peek()}`;
  if (body !== undefined) headers["Content-Type"] = "application/json";
  const response = await fetch(`api/${path}`, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: body === undefined ? undefined : JSON.stringify(body),
    headers,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    reachable.value = false;
    throw new ApiError("offline", String(error), 0);
  });
  // A proxy's error page is not JSON.
  const answer = await response.json().catch(() => undefined);
  reachable.value = response.status < 502 || answer !== undefined;
  if (response.ok && (answer !== undefined || response.status !== 200)) return answer ?? null;
  // An invite-only site wants a token on every route.
  if (answer?.code === "not_invited" && !authorised && token.peek())
    return api(path, { method, body, authorised: true });
  throw new ApiError(
    answer?.code ?? "unavailable",
    answer?.message ?? response.statusText,
    response.status,
    answer?.reason,
  );
}
