/** What the page takes from the Python side when it is built. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

const ROOT = new URL("../../../", import.meta.url);
const MODULE = "virtual:games";
const PRINT_CATALOGUE =
  "import json; from dicehall_engine.games import catalogue; print(json.dumps(catalogue()))";

/** Runs Python with the checkout's engine importable, and gives what it printed. */
export function runPython(...args: string[]): string {
  return execFileSync(process.env.DICEHALL_PYTHON ?? "python3", ["-B", ...args], {
    encoding: "utf8",
    env: { ...process.env, PYTHONPATH: fileURLToPath(new URL("engine", ROOT)) },
  });
}

/** `virtual:games`: the engine's options and geometry, so that boards draw with no request and offline. */
export function gamesModule(): Plugin {
  return {
    name: "dicehall-games",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load: (id) => (id === `\0${MODULE}` ? `export default ${runPython("-c", PRINT_CATALOGUE)}` : null),
  };
}

export function projectVersion(): string {
  const version = /^version = "(.+)"$/m.exec(readFileSync(new URL("pyproject.toml", ROOT), "utf8"))?.[1];
  if (!version) throw new Error("pyproject.toml names no version");
  return version;
}
