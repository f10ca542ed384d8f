import { defineConfig } from "vite";
import { gamesModule, projectVersion } from "./build/games.ts";
import { guideModule } from "./build/guide.ts";
import { offlinePlugins } from "./build/offline.ts";

const server = process.env.DICEHALL_DEV_SERVER ?? "http://127.0.0.1:8000";

export default defineConfig({
  // Relative, so that the page works under any path prefix.
  base: "./",
  plugins: [gamesModule(), guideModule(), offlinePlugins()],
  define: { __VERSION__: JSON.stringify(projectVersion()) },
  worker: { format: "es" },
  build: {
    outDir: "../../server/dicehall_server/page",
    emptyOutDir: true,
    // The server's Content-Security-Policy allows no inlined fonts or scripts.
    assetsInlineLimit: 0,
    // The list of what each screen would preload costs every first visit over a kilobyte.
    modulePreload: false,
    license: { fileName: "licenses.txt" },
    reportCompressedSize: false,
  },
  server: {
    proxy: {
      "/api": server,
      "/ws": { target: server, ws: true, changeOrigin: true, rewriteWsOrigin: true },
    },
  },
});
