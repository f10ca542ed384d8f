declare module "virtual:engine-pack" {
  const pack: import("../../../build/offline-pack").Pack;
  export default pack;
}

declare module "@micropython/micropython-webassembly-pyscript" {
  export function loadMicroPython(options: { url: string; pystack: number; heapsize: number }): Promise<{
    FS: { mkdirTree(path: string): void; writeFile(path: string, content: string | Uint8Array): void };
    pyimport(module: string): unknown;
  }>;
}
