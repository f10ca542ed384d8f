import type { Jump } from "../protocol";
import { t } from "./text";

export function jumpName([from, to]: Jump): string {
  return t(from < to ? "ladder" : "snake", { from, to });
}
