import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { runPython } from "./games.ts";

const MODULE = "virtual:examples";
const SCRIPT = fileURLToPath(new URL("guide_examples.py", import.meta.url));

/** `virtual:examples`: the guide's examples, played out by the engine. */
export function guideModule(): Plugin {
  return {
    name: "dicehall-guide",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load: (id) => (id === `\0${MODULE}` ? `export default ${runPython(SCRIPT)}` : null),
  };
}
