import { defineConfig } from "vitest/config";
import { gamesModule } from "./build/games.ts";

export default defineConfig({
  plugins: [gamesModule()],
  oxc: { jsx: { importSource: "preact" } },
  test: {
    include: ["tests/**/*.test.ts", "tests/**/*.test.tsx"],
    environment: "happy-dom",
    testTimeout: 120_000,
    fileParallelism: false,
  },
});
