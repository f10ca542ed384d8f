/** Licence notices for what runs in the two workers, which Vite's own licenses.txt does not see. */

import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

/** MicroPython's package holds no licence file, so its copyright line is set above the MIT terms. */
const MICROPYTHON = "Copyright (c) 2013-2026 Damien P. George";

export function workerNotices(): Plugin {
  return {
    name: "dicehall-worker-notices",
    apply: "build",
    generateBundle() {
      const workbox = readFileSync(new URL("../node_modules/workbox-core/LICENSE", import.meta.url), "utf8");
      const terms = /Permission is hereby granted[\s\S]*/.exec(workbox)?.[0];
      if (!terms) throw new Error("workbox-core/LICENSE no longer holds the MIT terms");
      const source = `# MicroPython (MIT)\n\n${MICROPYTHON}\n\n${terms}\n# Workbox (MIT)\n\n${workbox}`;
      this.emitFile({ type: "asset", fileName: "licenses-workers.txt", source });
    },
  };
}
