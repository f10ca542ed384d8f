import { useState } from "preact/hooks";
import { token } from "../app/api";
import { replaceQuery, type ScreenProps } from "../app/router";
import { Button, Empty, Failure, Page } from "../ui";
import { useAttempt } from "./attempt";
import { Pending, useLoaded } from "./loaded";
import { Results, type ResultsPage, readResults } from "./Results";
import { t } from "./text";
import "./screens.css";

const MOST_RELOADED = 50;

async function readPages(count: number): Promise<ResultsPage[]> {
  const pages = [token.peek() ? await readResults() : { matches: [], next: null }];
  for (let next = pages[0]?.next; next && pages.length < count; next = pages.at(-1)?.next) {
    pages.push(await readResults(next));
  }
  return pages;
}

/** The address counts the pages shown, so that Back from a replay finds its row again. */
export default function History({ query }: ScreenProps) {
  const first = useLoaded(() => readPages(Math.min(Number(query.get("pages")), MOST_RELOADED)), token.value);
  return (
    <Page title={t("history")} back="#/profile">
      {first.data ? <Pages first={first.data} /> : <Pending loaded={first} />}
    </Page>
  );
}

function Pages({ first }: { first: ResultsPage[] }) {
  const [pages, setPages] = useState(first);
  const { running, failure, attempt } = useAttempt();
  const matches = pages.flatMap((page) => page.matches);
  const next = pages.at(-1)?.next;

  async function more(after: string): Promise<void> {
    setPages([...pages, await readResults(after)]);
    replaceQuery("/history", `pages=${pages.length + 1}`);
  }

  if (!matches.length) return <Empty icon="trophy" title={t("history.none")} text={t("history.none.text")} />;
  return (
    <section class="card stack">
      <Results results={matches} />
      <Failure text={failure} />
      {next && (
        <Button busy={running} onClick={() => attempt(() => more(next))}>
          {t("history.more")}
        </Button>
      )}
    </section>
  );
}
