import type { ComponentType } from "preact";

export interface SectionProps {
  query: URLSearchParams;
}

/** A tab of the console. A feature lists its own as `sections` in a `console.ts`, which only staff load. */
export interface Section {
  /** Its address is `#/console/<name>`. */
  name: string;
  /** The console's own are 10 to 50. */
  order: number;
  title: () => string;
  View: ComponentType<SectionProps>;
  /** How many things wait there. */
  count?: () => number;
}
