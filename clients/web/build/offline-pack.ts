/** Gathers the Python that the worker runs. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

const ENGINE = fileURLToPath(new URL("../../../engine", import.meta.url));
const BRIDGE = fileURLToPath(new URL("../src/offline/engine/python", import.meta.url));
const STAND_INS = join(BRIDGE, "stand_ins");
const MODULE = "virtual:engine-pack";

/** What the worker writes into MicroPython's file system: text by path, and data in base 64. */
export interface Pack {
  sources: Record<string, string>;
  data: Record<string, string>;
}

const DATACLASS = /^@dataclass(?:\((.*)\))?\n(class .*\n(?:(?: .*)?\n)*)/gm;
const DOCSTRING = /"""[\s\S]*?"""/g;
const FIELD = /^ {4}(\w+): /gm;
const IMPORT = /^\s*(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))/gm;
const NEEDS_NUMPY = /^(?:import|from) numpy\b/m;

/** Hands each dataclass its field names, on the same line so that tracebacks stay true. */
function nameFields(source: string): string {
  return source.replace(DATACLASS, (_whole, settings: string | undefined, body: string) => {
    const names = [...body.replace(DOCSTRING, "").matchAll(FIELD)].map((found) => found[1]);
    return `@dataclass(${JSON.stringify(names)}, ${settings ?? ""})\n${body}`;
  });
}

/** Every module that an import statement of `source` could name, with its parent packages. */
function importedBy(source: string): string[] {
  return [...source.replace(DOCSTRING, "").matchAll(IMPORT)].flatMap(([, from, names, plain]) => {
    const parts = (from ?? plain ?? "").split(".");
    const packages = parts.map((_, depth) => parts.slice(0, depth + 1).join("/"));
    const members = (names?.match(/\w+/g) ?? []).map((name) => `${parts.join("/")}/${name}`);
    return [...packages, ...members];
  });
}

/** Listing the folder keeps `Game` from finding game.py where file names ignore case. */
function locate(module: string): { root: string; file: string } | undefined {
  return [BRIDGE, STAND_INS, ENGINE]
    .flatMap((root) =>
      [`${module}.py`, `${module}/__init__.py`].map((name) => ({ root, file: join(root, name) })),
    )
    .find(({ file }) => existsSync(file) && readdirSync(dirname(file)).includes(basename(file)));
}

/** The bridge, all that it imports from the engine and the stand-ins, and the weights beside them. */
function packEngine(watch: (file: string) => void): Pack {
  const pack: Pack = { sources: {}, data: {} };
  const modules = new Set(["bridge"]);
  for (const module of modules) {
    const found = locate(module);
    if (!found) continue;
    const source = readFileSync(found.file, "utf8").replaceAll("\r\n", "\n");
    if (NEEDS_NUMPY.test(source)) continue;
    const packed = (file: string) => relative(found.root, file).replaceAll(sep, "/");
    watch(found.file);
    pack.sources[packed(found.file)] = nameFields(source);
    for (const imported of importedBy(source)) modules.add(imported);
    for (const [, name = ""] of source.matchAll(/([\w-]+\.(?:bin|json))"/g)) {
      const file = join(dirname(found.file), name);
      if (existsSync(file)) pack.data[packed(file)] = readFileSync(file).toString("base64");
    }
  }
  return pack;
}

export function enginePack(): Plugin {
  return {
    name: "dicehall-engine-pack",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load(id) {
      if (id !== `\0${MODULE}`) return null;
      return `export default ${JSON.stringify(packEngine((file) => this.addWatchFile(file)))}`;
    },
  };
}
