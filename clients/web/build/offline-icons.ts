/** The installed app's icons and a link's picture: the hall's mark on baize, drawn when the page is built. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { Plugin } from "vite";
import { PREVIEW, previewDrawing } from "./preview.ts";

/** `mark` is the mark's share of the width: a maskable icon may lose all but its middle 80%. */
const ICONS = [
  { src: "icon-192.png", size: 192, corner: 22, mark: 80, purpose: "any" },
  { src: "icon-512.png", size: 512, corner: 22, mark: 80, purpose: "any" },
  { src: "icon-maskable.png", size: 512, corner: 0, mark: 64, purpose: "maskable" },
] as const;

export const MANIFEST_ICONS = ICONS.map(({ src, size, purpose }) => ({
  src,
  sizes: `${size}x${size}`,
  type: "image/png",
  purpose,
}));

function drawing(corner: number, width: number): string {
  const inset = (100 - width) / 2;
  const mark = readFileSync(new URL("../src/app/mark.svg", import.meta.url), "utf8");
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    <radialGradient id="lamp" r="0.7"><stop stop-color="#227560"/><stop offset="1" stop-color="#0e3a32"/></radialGradient>
    <rect width="100" height="100" rx="${corner}" fill="url(#lamp)"/>
    ${mark.replace("<svg ", `<svg x="${inset}" y="${inset}" width="${width}" height="${width}" `)}
  </svg>`;
}

export function appIcons(): Plugin {
  let rasteriser: Promise<void> | undefined;
  return {
    name: "dicehall-icons",
    apply: "build",
    transformIndexHtml: () => [
      { tag: "link", attrs: { rel: "apple-touch-icon", href: "./icon-maskable.png" } },
      { tag: "meta", attrs: { property: "og:image", content: `./${PREVIEW.file}` } },
    ],
    async generateBundle() {
      rasteriser ??= initWasm(
        readFileSync(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm")),
      );
      await rasteriser;
      const preview = new Resvg(previewDrawing(), { fitTo: { mode: "width", value: PREVIEW.width } });
      this.emitFile({ type: "asset", fileName: PREVIEW.file, source: preview.render().asPng() });
      for (const { src, size, corner, mark } of ICONS) {
        const picture = new Resvg(drawing(corner, mark), { fitTo: { mode: "width", value: size } });
        this.emitFile({ type: "asset", fileName: src, source: picture.render().asPng() });
      }
    },
  };
}
