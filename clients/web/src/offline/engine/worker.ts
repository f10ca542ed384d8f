/** Runs dicehall_engine on MicroPython, and answers the page's questions in the order asked. */

import pack from "virtual:engine-pack";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript";
import url from "@micropython/micropython-webassembly-pyscript/micropython.wasm?url";
import type { Answer, Question } from "./calls";

type Call = (method: string, given: string) => string;

async function boot(): Promise<Call> {
  const python = await loadMicroPython({ url, pystack: 16 * 1024, heapsize: 8 * 1024 * 1024 });
  const write = (path: string, content: string | Uint8Array) => {
    python.FS.mkdirTree(`/lib/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`/lib/${path}`, content);
  };
  for (const [path, source] of Object.entries(pack.sources)) write(path, source);
  for (const [path, base64] of Object.entries(pack.data)) {
    write(
      path,
      Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
    );
  }
  const { call } = python.pyimport("bridge") as { call: Call };
  return (method, given) => call(method, given);
}

const booted = boot();
// A failure is told to whoever asks, and the first question may not have arrived yet.
booted.catch(() => {});

async function answer({ id, method, given }: Question): Promise<Answer> {
  let code = "engine_missing";
  try {
    const call = await booted;
    code = "engine_failed";
    return { id, ...JSON.parse(call(method, JSON.stringify(given))) };
  } catch (error) {
    return { id, error: { code, message: String(error) } };
  }
}

addEventListener("message", async (event: MessageEvent<Question>) => postMessage(await answer(event.data)));
