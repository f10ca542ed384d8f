// Starts the servers under test, each on its core.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { dicehall } from "./dicehall.js";
import { protocols } from "./protocols.js";
import { HOST } from "./socket.js";
import { Usage } from "./usage.js";

export const SERVER_CORE = "0";
export const LOAD_CORE = "1";
export const PYTHON = process.env.PYTHON ?? "python";
const PORT = Number(process.env.PORT ?? 21000);
const REDIS_PORT = PORT + 9;

const PEERS = {
  colyseus: [protocols.colyseus, "servers/colyseus.js"],
  "colyseus-stock": [protocols.colyseus, "servers/colyseus.js", "--stock"],
  boardgameio: [protocols.boardgameio, "servers/boardgameio.js"],
  "boardgameio-delta": [protocols.boardgameio, "servers/boardgameio.js", "--delta"],
  ws: [protocols.json, "servers/ws.js"],
};

const children = new Set();
process.on("exit", () => {
  for (const child of children) if (!child.line) child.kill("SIGKILL");
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export function start(core, argv, output = "ignore") {
  const env = { ...process.env, PORT, NODE_ENV: "production" };
  const options = { env, cwd: `${import.meta.dirname}/../..`, stdio: [output, output, "inherit"] };
  const child = spawn("taskset", ["-c", core, ...argv], options);
  children.add(child);
  child.on("exit", () => {
    if (children.has(child)) throw new Error(`${argv.join(" ")} stopped early`);
  });
  return child;
}

export async function stop(child) {
  children.delete(child);
  if (child.line) child.stdin.end();
  else child.kill("SIGKILL");
  await once(child, "exit");
}

/** See service.py. It clears up after itself when its input ends, also if this process dies. */
async function service(...argv) {
  const child = start(LOAD_CORE, [PYTHON, "-m", "benchmarks.peers.service", ...argv], "pipe");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.line = async () => (await lines.next()).value;
  child.url = await child.line();
  return child;
}

const isListening = (port) =>
  new Promise((resolve) => {
    const probe = net.connect(port, HOST, () => {
      probe.destroy();
      resolve(true);
    });
    probe.on("error", () => resolve(false));
  });

async function listen(port, core, argv) {
  if (await isListening(port)) throw new Error(`port ${port} is in use; set PORT`);
  const child = start(core, argv);
  while (!(await isListening(port))) await sleep(50);
  return child;
}

/**
 * "dicehall", "dicehall-redis" or a peer. Several processes share one core, behind the shipped proxy.
 * Redis, PostgreSQL and the proxy share the generator's core.
 */
export class Server {
  port = PORT;
  processes = [];
  /** The generator's connections, which close with the server. */
  sockets = [];
  #folder = fs.mkdtempSync(`${os.tmpdir()}/dicehall-bench-`);

  constructor(name, { processes = 1, flags = [], steered = true } = {}) {
    this.steered = steered;
    this.flags = flags;
    this.ports = Array.from({ length: processes }, (_, i) => PORT + i);
    this.name = name;
    this.isPeer = name in PEERS;
    this.protocol = this.isPeer ? PEERS[name][0] : dicehall;
    this.storeFile = `${this.#folder}/bench.db`;
  }

  async start() {
    if (this.name === "dicehall-redis") {
      const flags = ["--bind", HOST, "--port", REDIS_PORT, "--appendonly", "yes", "--dir", this.#folder];
      this.redis ??= await listen(REDIS_PORT, LOAD_CORE, ["redis-server", ...flags]);
      this.postgres ??= await service("postgres");
    }
    this.processes = await Promise.all(
      this.ports.map((port) => listen(port, SERVER_CORE, this.#command(port))),
    );
    // Dicehall may take its port before it has started.
    if (!this.isPeer) await Promise.all(this.ports.map((port) => fetch(`http://${HOST}:${port}/readyz`)));
    if (this.ports.length > 1) {
      this.proxy = await service("nginx", ...this.ports);
      this.port = Number(new URL(this.proxy.url).port);
    }
  }

  async restart() {
    await this.#kill();
    await this.start();
  }

  async stop() {
    await this.#kill();
    await Promise.all([this.redis, this.postgres, this.proxy].filter(Boolean).map(stop));
    fs.rmSync(this.#folder, { recursive: true });
  }

  /** Microseconds of CPU so far. `cpu` is that of the servers, their analysts and Redis. */
  used() {
    const usage = new Usage();
    return {
      cpu: usage.of([...this.processes, this.redis]),
      system: usage.of(this.processes, "system"),
      redis: usage.of([this.redis]),
      postgres: usage.of([this.postgres]),
      proxy: usage.of([this.proxy]),
      generator: usage.generator,
      others: usage.others,
      wall: performance.now() * 1e3,
    };
  }

  async databaseBytes() {
    this.postgres?.stdin.write("\n");
    return Number((await this.postgres?.line()) ?? 0);
  }

  redisBytes() {
    if (!this.redis) return 0;
    const info = execFileSync("redis-cli", ["-h", HOST, "-p", REDIS_PORT, "info", "memory"]);
    return Number(/used_memory:(\d+)/.exec(info)[1]);
  }

  #command(port) {
    if (this.isPeer) {
      const [, script, ...flags] = PEERS[this.name];
      return [process.execPath, "--expose-gc", `${import.meta.dirname}/${script}`, ...flags];
    }
    const store = this.redis ? `redis://${HOST}:${REDIS_PORT}/0` : this.storeFile;
    // A turn as long as a case may last, so that no timer fires while tables fill.
    const flags = ["--port", port, "--store", store, "--exempt-address", HOST, "--turn-seconds", 300];
    if (this.postgres) flags.push("--database", this.postgres.url);
    if (this.ports.length > 1) flags.push("--trusted-proxy", HOST);
    return [PYTHON, "-m", "dicehall_server", "serve", "--log-level", "warning", ...flags, ...this.flags];
  }

  async #kill() {
    // Paused first, so that it does nothing about thousands of disconnections.
    for (const child of this.processes) child.kill("SIGSTOP");
    for (const socket of this.sockets.splice(0)) socket.close();
    await Promise.all(this.processes.map(stop));
  }
}
