/** Calls to the routes under `api/staff/`. Whatever is on screen is read again after each action. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Pending } from "../accounts/loaded";
import { api } from "../app/api";
import { hidden } from "../app/document";
import { refreshStanding } from "../safety/standing";
import { explain } from "../safety/words";
import { Failure } from "../ui";

const changes = signal(0);

export async function staffAction<T>(method: string, path: string, body?: unknown): Promise<T> {
  try {
    return await api<T>(`staff/${path}`, { method, body, authorised: true });
  } finally {
    changes.value++;
    refreshStanding();
  }
}

interface Props<T> {
  path: string;
  /** Read it again after this many milliseconds, while the tab is in view. */
  every?: number;
  children: (data: T) => ComponentChildren;
}

/** Draws what `api/staff/<path>` gives. The last answer stays on screen through a failure. */
export function FromStaff<T>({ path, every, children }: Props<T>) {
  const [state, setState] = useState<{ path?: string; data?: T; failure?: string }>({});
  const resting = hidden.value && state.path === path;
  useEffect(() => {
    if (resting) return;
    let timer: ReturnType<typeof setTimeout>;
    let wanted = true;
    async function read(): Promise<void> {
      const answer = await api<T>(`staff/${path}`, { authorised: true }).then(
        (data) => ({ data }),
        (error) => ({ failure: explain(error) }),
      );
      if (!wanted) return;
      setState((last) => ({ path, data: last.path === path ? last.data : undefined, ...answer }));
      if (every) timer = setTimeout(read, every);
    }
    read();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, resting, changes.value]);

  const { data, failure } = state.path === path ? state : ({} as typeof state);
  if (data === undefined) return <Pending loaded={{ failure, retry: () => changes.value++ }} />;
  return (
    <>
      <Failure text={failure ?? ""} />
      {children(data)}
    </>
  );
}
