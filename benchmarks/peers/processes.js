// Starts the servers under test, each on its core, and reads what they use from /proc.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { dicehall } from "./dicehall.js";
import { protocols } from "./protocols.js";
import { HOST } from "./socket.js";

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
  for (const child of children) child.kill("SIGKILL");
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export function start(core, argv, output = "ignore") {
  const env = { ...process.env, PORT, NODE_ENV: "production" };
  const child = spawn("taskset", ["-c", core, ...argv], { env, stdio: ["ignore", output, "inherit"] });
  children.add(child);
  child.on("exit", () => {
    if (children.has(child)) throw new Error(`${argv.join(" ")} stopped early`);
  });
  return child;
}

export async function stop(child) {
  children.delete(child);
  child.kill("SIGKILL");
  await once(child, "exit");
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

/** "dicehall", "dicehall-redis" or a peer. Redis shares the generator's core, and several processes one core. */
export class Server {
  port = PORT;
  processes = [];
  /** The generator's connections, which close with the server. */
  sockets = [];
  #folder = fs.mkdtempSync(`${os.tmpdir()}/dicehall-bench-`);

  constructor(name, processes = 1) {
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
    }
    this.processes = await Promise.all(
      this.ports.map((port) => listen(port, SERVER_CORE, this.#command(port))),
    );
    // Dicehall may take its port before it has started.
    if (!this.isPeer) await Promise.all(this.ports.map((port) => fetch(`http://${HOST}:${port}/readyz`)));
  }

  async restart() {
    await this.#kill();
    await this.start();
  }

  async stop() {
    await this.#kill();
    if (this.redis) await stop(this.redis);
    fs.rmSync(this.#folder, { recursive: true });
  }

  /** Microseconds of CPU so far, Redis included. */
  cpuUs() {
    return sum(this.processes.map(({ pid }) => cpuUs(pid))) + this.redisCpuUs();
  }

  systemUs() {
    return sum(this.processes.map(({ pid }) => systemUs(pid)));
  }

  redisCpuUs() {
    return this.redis ? cpuUs(this.redis.pid) : 0;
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
    // A minute a turn, so that no timer fires while tables fill.
    const flags = ["--port", port, "--store", store, "--exempt-address", HOST, "--turn-seconds", 60];
    return [PYTHON, "-m", "dicehall_server", "serve", "--log-level", "warning", ...flags];
  }

  async #kill() {
    // Paused first, so that it does nothing about thousands of disconnections.
    for (const child of this.processes) child.kill("SIGSTOP");
    for (const socket of this.sockets.splice(0)) socket.close();
    await Promise.all(this.processes.map(stop));
  }
}

const proc = (path) => fs.readFileSync(`/proc/${path}`, "utf8");
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const ticksUs = (pid, from, to) =>
  sum(proc(`${pid}/stat`).split(") ").at(-1).split(" ").slice(from, to).map(Number)) * 1e4;

export const rssKiB = (pid) => Number(/VmRSS:\s+(\d+)/.exec(proc(`${pid}/status`))[1]);

/** User and system CPU of all of a process's threads, and of its children that have ended. */
export function cpuUs(pid) {
  const threads = fs.readdirSync(`/proc/${pid}/task`);
  const ownNs = sum(threads.map((tid) => Number.parseInt(proc(`${pid}/task/${tid}/schedstat`), 10)));
  return ownNs / 1e3 + ticksUs(pid, 13, 15);
}

/** The system share alone. The kernel samples this split, so it is coarser than the total. */
const systemUs = (pid) => ticksUs(pid, 12, 13);

/** CPU used by every process that is not part of this benchmark. */
export function othersUs() {
  const ours = [process.pid, ...[...children].map((child) => child.pid)];
  const pids = fs.readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && !ours.includes(Number(pid)));
  return sum(
    pids.map((pid) => {
      try {
        return ticksUs(pid, 11, 15);
      } catch {
        return 0; // it has just exited
      }
    }),
  );
}
