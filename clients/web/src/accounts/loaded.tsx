/** What a screen needs from the server before it can be drawn. */

import { useEffect, useState } from "preact/hooks";
import { api } from "../app/api";
import { t as common } from "../app/text";
import { Button, Empty, Loading } from "../ui";
import { explain } from "./attempt";
import { t } from "./text";

export interface Loaded<T> {
  data?: T;
  failure?: string;
  retry: () => void;
}

/** Loads again when `subject` changes. */
export function useLoaded<T>(load: () => Promise<T>, subject?: unknown): Loaded<T> {
  const [state, setState] = useState<{ data?: T; failure?: string }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    setState({});
    load().then(
      (data) => wanted && setState({ data }),
      (error) => wanted && setState({ failure: explain(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [subject, tries]);
  return { ...state, retry: () => setTries(tries + 1) };
}

/** Whether this server sends mail. */
export function useMail(): Loaded<boolean> {
  return useLoaded(() => api<{ mail: boolean }>("server").then((server) => server.mail));
}

export function Pending({ loaded }: { loaded: Loaded<unknown> }) {
  if (!loaded.failure) return <Loading />;
  return (
    <Empty icon="offline" title={t("not_loaded")} text={loaded.failure}>
      <Button icon="repeat" onClick={loaded.retry}>
        {common("retry")}
      </Button>
    </Empty>
  );
}
