/** The pieces that the console's sections share. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { navigate } from "../app/router";
import { LONGEST_TEXT } from "../safety/ReportPlayer";
import { formatMoment } from "../safety/words";
import { Button } from "../ui";
import { t } from "./text";

type Values = Record<string, string | number | null | undefined>;

/** A query string without the values that are empty. */
export function queryOf(values: Values): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

const sectionPath = (section: string, values: Values = {}) => `/console/${section}${queryOf(values)}`;

export function PlayerLink({ id, name }: { id: string | null; name: string | null }) {
  const shown = <bdi>{name ?? t("deleted")}</bdi>;
  return id ? (
    <a class="who" href={`#${sectionPath("players", { id })}`}>
      {shown}
    </a>
  ) : (
    <span class="who soft">{shown}</span>
  );
}

export function MatchLink({ id }: { id: string }) {
  return <a href={`#${sectionPath("matches", { q: id })}`}>{t("match", { id: id.slice(0, 6) })}</a>;
}

export function When({ at }: { at: number }) {
  return (
    <time class="soft small" dateTime={new Date(at).toISOString()}>
      {formatMoment(at)}
    </time>
  );
}

export function Rows({ empty, children }: { empty: string; children: ComponentChildren[] }) {
  return children.length ? (
    <ul class="card console-rows">{children}</ul>
  ) : (
    <p class="card soft centre">{empty}</p>
  );
}

export function Older({ section, values, next }: { section: string; values: Values; next: number | null }) {
  return next ? (
    <Button href={`#${sectionPath(section, { ...values, before: next })}`} onClick={() => scrollTo(0, 0)}>
      {t("older")}
    </Button>
  ) : null;
}

export function Search({ section, label, values }: { section: string; label: string; values: Values }) {
  const asked = String(values.q ?? "");
  const [text, setText] = useState(asked);
  useLayoutEffect(() => setText(asked), [asked]);

  function search(event: Event): void {
    event.preventDefault();
    navigate(sectionPath(section, { ...values, q: text.trim() }));
  }

  return (
    <search>
      <form class="console-search" onSubmit={search}>
        <input
          class="input"
          type="search"
          dir="auto"
          aria-label={label}
          placeholder={label}
          maxLength={LONGEST_TEXT}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Button submit>{t("search")}</Button>
      </form>
    </search>
  );
}
