import { useRef, useState } from "preact/hooks";

/**
 * Runs what a button starts; `explain` puts a failure into the player's words. A second press while the first is
 * `running` does nothing.
 */
export function useAttempt(explain: (error: unknown) => string) {
  const started = useRef(false);
  const [{ running, failure }, setState] = useState({ running: false, failure: "" });

  async function attempt(work: () => unknown): Promise<void> {
    if (started.current) return;
    started.current = true;
    setState({ running: true, failure: "" });
    let failure = "";
    try {
      await work();
    } catch (error) {
      failure = explain(error);
    }
    started.current = false;
    setState({ running: false, failure });
  }

  const onSubmit = (work: () => unknown) => (event: Event) => {
    event.preventDefault();
    attempt(work);
  };
  return { running, failure, attempt, onSubmit };
}
