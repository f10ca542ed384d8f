import type { PluginOption } from "vite";

export function offlinePlugins(): PluginOption[] {
  return [];
}
