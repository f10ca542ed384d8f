/** Problem reports. Each is kept on the device until the server has it. */

import { effect } from "@preact/signals";
import { lastMatch } from "../app/activity";
import { type ApiError, api, reachable } from "../app/api";
import { stored } from "../app/storage";

interface Report {
  /** The server files a report once, however often or from however many tabs it comes. */
  id: string;
  text: string;
  match: string | null;
  version: string;
}

export const LONGEST_REPORT = 2000;
const MOST_KEPT = 20;
const RETRY_MS = 60_000;

const kept = stored<Report[]>("reports", 1, [], Array.isArray);

/** Whether the report has arrived. Throws if it was refused, or if there is no room to keep it. */
export async function fileReport(text: string): Promise<boolean> {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const report = { id, text, match: lastMatch.peek(), version: __VERSION__ };
  if (kept.peek().length >= MOST_KEPT) {
    await api("reports", { body: report });
    return true;
  }
  kept.value = [...kept.peek(), report];
  return send(report);
}

async function send(report: Report): Promise<boolean> {
  const error = await api("reports", { body: report }).then(
    () => null,
    (error: ApiError) => error,
  );
  if (error && error.code !== "bad_message" && error.code !== "too_large") return false;
  kept.value = kept.peek().filter((other) => other.id !== report.id);
  if (error) throw error;
  return true;
}

async function sendAll(): Promise<void> {
  for (const report of kept.peek()) {
    if (!(await send(report).catch(() => true))) return;
  }
}

export function sendKeptReports(): void {
  effect(() => {
    if (reachable.value) sendAll();
  });
  addEventListener("online", sendAll);
  setInterval(sendAll, RETRY_MS);
}
