/** What both devices need while one signs the other in. */

import { useEffect, useState } from "preact/hooks";
import { explain as explainAccount } from "../accounts/attempt";
import { ApiError, api } from "../app/api";
import { useAttempt as useExplainedAttempt } from "../ui/attempt";
import { t } from "./text";

export type Stage = "offered" | "claimed" | "confirmed" | "lapsed";

const POLL_MS = 1000;

/** How far the link has come, by this device's token. Null until the server has said. */
export function useStage(code: string, token: string): Stage | null {
  const [stage, setStage] = useState<Stage | null>(null);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let wanted = true;
    async function read(): Promise<void> {
      const found = await api<{ stage: Stage }>("device-link/progress", { body: { code, token } }).then(
        (answer) => answer.stage,
        (error: ApiError) => (error.status === 404 || error.status === 400 ? "lapsed" : null),
      );
      if (!wanted) return;
      if (found) setStage(found);
      if (found !== "lapsed" && found !== "confirmed") timer = setTimeout(read, POLL_MS);
    }
    read();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [code, token]);
  return stage;
}

export function explain(error: unknown): string {
  const code = error instanceof ApiError && error.code;
  return code === "not_found" || code === "wrong_number" ? t(`error.${code}`) : explainAccount(error);
}

export const useAttempt = () => useExplainedAttempt(explain);
