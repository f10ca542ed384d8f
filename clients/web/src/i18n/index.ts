/** Catalogues: each feature has `text/{en,hi,es,ar}.json`. English is bundled; the others load when chosen. */

import { effect, signal } from "@preact/signals";
import { storedChoice } from "../app/storage";

export const LANGUAGES = { en: "English", hi: "हिन्दी", es: "Español", ar: "العربية" } as const;
export type Language = keyof typeof LANGUAGES;
export const LANGUAGE_CODES = Object.keys(LANGUAGES) as Language[];

/** A plural entry is picked by the value named `count`. */
type Entry = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);
type Entries = Record<string, Entry>;
export type Values = Record<string, string | number>;

function preferred(): Language {
  const wanted = navigator.languages.map((tag) => tag.slice(0, 2));
  return wanted.find((code): code is Language => code in LANGUAGES) ?? "en";
}

export const language = storedChoice("language", LANGUAGE_CODES, preferred());

const loading = new Set<Promise<unknown>>();

/** Resolves once every catalogue imported so far is in the chosen language, or has failed to load. */
export function textsLoaded(): Promise<unknown> {
  return Promise.all(loading);
}

type Translations = Record<string, () => Promise<unknown>>;

/** Follows the language: `english`, or the one of `translations` that is named for it, once that has loaded. */
export function translated<T>(english: T, translations: Translations) {
  const shown = signal<{ code: Language; entries: T }>({ code: "en", entries: english });

  effect(() => {
    const code = language.value;
    const load = Object.entries(translations).find(([path]) => path.includes(`/${code}.`))?.[1];
    if (!load) {
      shown.value = { code: "en", entries: english };
      return;
    }
    const done = load()
      .then((module) => {
        if (language.peek() === code) shown.value = { code, entries: (module as { default: T }).default };
      })
      // With no connection the words stay as they are.
      .catch(() => {})
      .finally(() => loading.delete(done));
    loading.add(done);
  });

  return shown;
}

/**
 * Makes a feature's `t(key, values)`, which fills in `{name}` places. Components that call it
 * follow the language. `translations` is `import.meta.glob("./{hi,es,ar}.json")`.
 */
export function catalogue<English extends Entries>(
  english: English,
  translations: Translations,
): (key: keyof English & string, values?: Values) => string {
  const shown = translated<Entries>(english, translations);
  return (key, values = {}) => {
    const { code, entries } = shown.value;
    const entry = entries[key] ?? english[key] ?? key;
    const text =
      typeof entry === "string"
        ? entry
        : (entry[new Intl.PluralRules(code).select(Number(values.count))] ?? entry.other);
    return text.replace(/\{(\w+)\}/g, (place, name: string) => isolated(String(values[name] ?? place), code));
  };
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

/** Keeps a name in one direction from reordering the sentence around it in the other. */
function isolated(value: string, code: Language): string {
  const crosses = code === "ar" ? /\p{L}/u.test(value) : RIGHT_TO_LEFT.test(value);
  return crosses ? `\u2068${value}\u2069` : value;
}

/** Digits stay Latin in every language, as they are on the boards. */
export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return new Intl.NumberFormat(`${language.value}-u-nu-latn`, options).format(value);
}

export function formatPercent(share: number): string {
  return formatNumber(share, { style: "percent" });
}

export function formatList(items: string[]): string {
  return new Intl.ListFormat(language.value).format(items);
}
