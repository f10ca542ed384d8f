import { useEffect, useState } from "preact/hooks";
import { type ApiError, api } from "./api";
import { hidden } from "./document";

interface Polled<T> {
  /** The last good answer, which stays through a failure. */
  data?: T;
  error?: ApiError;
}

/**
 * Reads `api/<path>` now, and again after each pause while the tab is in view. A 404 is final.
 * With `asPlayer` it sends the token, and reads again whenever that value changes.
 */
export function usePolled<T>(path: string, pauseMs: number, asPlayer?: string | null): Polled<T> {
  const [polled, setPolled] = useState<Polled<T> & { path?: string }>({});
  const resting = hidden.value && polled.path === path;
  useEffect(() => {
    if (resting) return;
    let timer: ReturnType<typeof setTimeout>;
    let wanted = true;
    async function read(): Promise<void> {
      const answer: Polled<T> = await api<T>(path, { authorised: !!asPlayer }).then(
        (data) => ({ data }),
        (error) => ({ error }),
      );
      if (!wanted) return;
      setPolled((last) => ({ path, data: last.path === path ? last.data : undefined, ...answer }));
      if (answer.error?.status !== 404) timer = setTimeout(read, pauseMs);
    }
    read();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, pauseMs, resting, asPlayer]);
  return polled.path === path ? polled : {};
}
