/** What offline play adds to the build: the engine's worker, the service worker and the app's manifest. */

import type { Plugin, PluginOption } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { appIcons, MANIFEST_ICONS } from "./offline-icons.ts";
import { workerNotices } from "./offline-notices.ts";
import { enginePack } from "./offline-pack.ts";

const engineWorker: Plugin = {
  name: "dicehall-engine-worker",
  config: () => ({
    worker: {
      plugins: () => [enginePack()],
      rolldownOptions: {
        // MicroPython's loader imports these only when it finds itself in Node.
        external: [/^node:/, "fs", "path", "url"],
        output: { entryFileNames: "assets/engine-worker-[hash].js" },
      },
    },
  }),
};

export function offlinePlugins(): PluginOption[] {
  return [
    enginePack(),
    engineWorker,
    appIcons(),
    workerNotices(),
    VitePWA({
      strategies: "injectManifest",
      srcDir: "src/offline",
      filename: "service-worker.ts",
      injectRegister: false,
      includeManifestIcons: false,
      injectManifest: {
        globPatterns: ["**/*.{html,js,css,wasm,svg,png,woff2,txt}"],
        globIgnores: ["preview.png"],
        rollupFormat: "iife",
      },
      manifest: {
        name: "Dicehall",
        short_name: "Dicehall",
        description: "Ludo and Snakes and Ladders, online or with no connection.",
        categories: ["games"],
        start_url: "./",
        scope: "./",
        display: "standalone",
        theme_color: "#12463c",
        background_color: "#12463c",
        icons: MANIFEST_ICONS,
      },
    }),
  ];
}
