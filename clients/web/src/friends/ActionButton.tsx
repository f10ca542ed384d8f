import type { ComponentProps } from "preact";
import { notify } from "../app/notices";
import { Button } from "../ui";
import { explain, useAttempt } from "./state";
import "./friends.css";

/** A button in a row that may be gone by the time it fails, so a failure is said in a notice. */
export function ActionButton({
  run,
  ...rest
}: ComponentProps<typeof Button> & { run: () => Promise<unknown> }) {
  const { running, attempt } = useAttempt();
  const press = () => attempt(() => run().catch((error) => notify(explain(error))));
  return <Button {...rest} busy={running} onClick={press} />;
}
