import { usePolled } from "../app/polling";
import type { ScreenProps } from "../app/router";
import type { SitePage as Rendered } from "../protocol";
import { explain } from "../safety/words";
import { Failure, Loading, Page } from "../ui";
import { pageTitle } from "./text";
import "./site.css";

const REREAD_MS = 60_000;

/** The server renders the operator's Markdown, with raw HTML off. */
export default function SitePage({ params: { name = "" } }: ScreenProps) {
  const { data, error } = usePolled<Rendered>(`site/pages/${encodeURIComponent(name)}`, REREAD_MS);
  return (
    <Page title={pageTitle(name)}>
      {data ? (
        <article class="card site-page" dir="auto" dangerouslySetInnerHTML={{ __html: data.html }} />
      ) : error ? (
        <Failure text={explain(error)} />
      ) : (
        <Loading />
      )}
    </Page>
  );
}
