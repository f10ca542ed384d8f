import { useState } from "preact/hooks";
import { token } from "../app/api";
import { Button, Empty, Failure, Page } from "../ui";
import { useAttempt } from "./attempt";
import { Pending, useLoaded } from "./loaded";
import { Results, type ResultsPage, readResults } from "./Results";
import { t } from "./text";
import "./screens.css";

export default function History() {
  const first = useLoaded(
    async () => (token.peek() ? readResults() : { matches: [], next: null }),
    token.value,
  );
  return (
    <Page title={t("history")} back="#/profile">
      {first.data ? <Pages first={first.data} /> : <Pending loaded={first} />}
    </Page>
  );
}

function Pages({ first }: { first: ResultsPage }) {
  const [{ matches, next }, setShown] = useState(first);
  const { failure, attempt } = useAttempt();

  async function more(after: string): Promise<void> {
    const page = await readResults(after);
    setShown({ matches: [...matches, ...page.matches], next: page.next });
  }

  if (!matches.length) return <Empty icon="trophy" title={t("history.none")} text={t("history.none.text")} />;
  return (
    <section class="card stack">
      <Results results={matches} />
      <Failure text={failure} />
      {next && <Button onClick={() => attempt(() => more(next))}>{t("history.more")}</Button>}
    </section>
  );
}
