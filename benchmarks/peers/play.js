// What play costs: CPU, latency and bytes for a move, and memory for a socket.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { LONG_BOARD } from "./dicehall.js";
import { pace, seat, stagger } from "./load.js";
import { LOAD_CORE, start, stop } from "./processes.js";
import { SEATS } from "./protocols.js";
import { traffic } from "./socket.js";
import { rssKiB } from "./usage.js";

const SETTLE_MS = 500;
const CAPACITY = { from: 2000, step: 1.4, halvings: 3, seconds: 3, p99Ms: 50, keptUp: 0.95 };

export async function speed(server, { seconds, rate, sockets, watchers, storeFile, board }) {
  if (storeFile) {
    fs.copyFileSync(storeFile, server.storeFile);
    execFileSync("sync", [server.storeFile]);
  }
  await server.start();
  const tables = await seat(server, sockets / SEATS, board);
  const periodMs = (1000 * tables.length) / rate;
  const crowd = watchers && (await gather(server, watchers));
  await stagger(tables);
  const stopCrowd = crowd?.(periodMs);
  const stored = await server.databaseBytes();
  const figures = await atPace(server, tables, rate, seconds);
  await stopCrowd?.();
  const grown = (await server.databaseBytes()) - stored;
  return { ...figures, ...(grown && { match_bytes: grown / figures.matches_ended }) };
}

/** The most moves a second that the server's core holds, with p99 under 50 ms. */
export async function capacity(server, { sockets }) {
  await server.start();
  const tables = await seat(server, sockets / SEATS);
  await stagger(tables);
  let [held, failed, best] = [0, Infinity, { moves_per_s: 0 }];
  async function attempt(rate) {
    const figures = await atPace(server, tables, rate, CAPACITY.seconds);
    const holds = figures.p99_ms < CAPACITY.p99Ms && figures.moves_per_s > rate * CAPACITY.keptUp;
    if (holds) [held, best] = [rate, figures];
    else failed = rate;
  }
  while (failed === Infinity) await attempt(held * CAPACITY.step || CAPACITY.from);
  for (let i = 0; i < CAPACITY.halvings; i++) await attempt((held + failed) / 2);
  return best;
}

async function atPace(server, tables, rate, seconds) {
  let latencies = [];
  let ended = 0;
  const halt = pace(tables, (1000 * tables.length) / rate, (latency, table) => {
    latencies.push(latency);
    if (table.endedAt) ended++;
  });
  await sleep(SETTLE_MS);
  const read = () => ({ ...server.used(), bytes: traffic.bytes, ended });
  const before = read();
  latencies = [];
  await sleep(seconds * 1000);
  const after = read();
  const sorted = Float64Array.from(latencies).sort();
  await halt();

  const used = (key) => after[key] - before[key];
  const moves = sorted.length;
  return {
    cpu_us: used("cpu") / moves,
    system_us: used("system") / moves,
    ...(server.redis && {
      redis_us: used("redis") / moves,
      postgres_us: used("postgres") / moves,
      proxy_us: used("proxy") / moves,
    }),
    p50_ms: sorted[Math.floor(moves * 0.5)],
    p99_ms: sorted[Math.floor(moves * 0.99)],
    slowest_ms: sorted.at(-1),
    bytes: used("bytes") / moves / SEATS,
    moves_per_s: (moves / used("wall")) * 1e6,
    moves,
    matches_ended: used("ended"),
    generator_busy: used("generator") / used("wall"),
    others_busy: used("others") / used("wall"),
  };
}

/** One more table, with watchers. Gives a function that starts its play, which gives one that ends it. */
async function gather(server, count) {
  const [table] = await seat(server, 1, LONG_BOARD);
  const script = [process.execPath, `${import.meta.dirname}/crowd.js`, server.port, table.code, count];
  const crowd = start(LOAD_CORE, ["chrt", "--idle", "0", ...script], "pipe");
  await once(crowd.stdout, "data");
  return (periodMs) => {
    const halt = pace([table], periodMs, () => {});
    return async () => {
      await halt();
      await sleep(SETTLE_MS);
      crowd.kill("SIGUSR2");
      const seen = Number(await once(crowd.stdout, "data"));
      // A watcher may miss a roll or two while it follows the table to a rematch.
      if (seen < table.seq * 0.95) throw new Error(`a watcher saw only ${seen} of ${table.seq} rolls`);
      await stop(crowd);
    };
  };
}

/** The slope from 2,000 to 8,000 idle seated sockets. A peer collects its garbage first. */
export async function memory(server) {
  await server.start();
  const after = async (sockets) => {
    await seat(server, sockets / SEATS);
    if (server.isPeer) server.processes[0].kill("SIGUSR2");
    await sleep(server.isPeer ? 1000 : 200);
    return [rssKiB(server.processes[0].pid), server.redisBytes() / 1024];
  };
  const [low, redisLow] = await after(2000);
  const [high, redisHigh] = await after(6000);
  return {
    socket_kib: (high - low) / 6000,
    ...(server.redis && { redis_socket_kib: (redisHigh - redisLow) / 6000 }),
    mib_at_2000: low / 1024,
  };
}
