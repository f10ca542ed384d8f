// Measures Dicehall beside its peers. docs/performance.md has the method and the figures.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { parseArgs } from "node:util";
import { LONG_BOARD } from "./dicehall.js";
import { joining, rush } from "./growth.js";
import { ludo, PERIOD_MS } from "./ludo.js";
import { capacity, memory, speed } from "./play.js";
import { LOAD_CORE, PYTHON, Server } from "./processes.js";
import { publish } from "./report.js";
import { stolen } from "./usage.js";

const WORK = `${import.meta.dirname}/work`;
const FINISHED = `${WORK}/finished.db`;
const STORES = ["dicehall", "dicehall-redis"];

/**
 * Each case is a measurement, the server that it is made on, and its settings. A shared host's speed drifts
 * from minute to minute, so the cases that are compared most closely run next to each other.
 */
const CASES = {
  "16000-sockets": [speed, "dicehall", { sockets: 16_000 }],
  dicehall: [speed, "dicehall"],
  colyseus: [speed, "colyseus"],
  "dicehall-redis": [speed, "dicehall-redis"],
  boardgameio: [speed, "boardgameio"],
  "colyseus-stock": [speed, "colyseus-stock"],
  "100000-stored": [speed, "dicehall", { storeFile: FINISHED }],
  "5000-watchers": [speed, "dicehall", { watchers: 5000 }],
  "redis-800": [speed, "dicehall-redis", { rate: 800 }],
  "colyseus-800": [speed, "colyseus", { rate: 800 }],
  "4-processes": [speed, "dicehall-redis", { processes: 4, rate: 800 }],
  "4-unsteered": [speed, "dicehall-redis", { processes: 4, rate: 800, steered: false }],
  endless: [speed, "dicehall", { board: LONG_BOARD }],
  "4-endless": [speed, "dicehall-redis", { processes: 4, rate: 800, board: LONG_BOARD }],
  "dicehall-capacity": [capacity, "dicehall"],
  "colyseus-capacity": [capacity, "colyseus"],
  ludo: [ludo, "dicehall"],
  "ludo-watched": [ludo, "dicehall", { watched: true }],
  "ludo-experts": [ludo, "dicehall", { bots: "expert", flags: ["--bot-delay", PERIOD_MS / 1000] }],
};
for (const name of [...STORES, "colyseus"]) CASES[`${name}-memory`] = [memory, name];
for (const name of STORES) {
  for (const size of [1000, 10_000]) CASES[`${name}-rush-${size}`] = [rush, name, { size }];
  for (const size of [100, 1000]) CASES[`${name}-join-${size}`] = [joining, name, { size }];
}
const EXTRAS = {
  ws: [speed, "ws"],
  "boardgameio-delta": [speed, "boardgameio-delta"],
  "boardgameio-memory": [memory, "boardgameio"],
};
const KNOWN = { ...CASES, ...EXTRAS };

const USAGE = `usage: node run.js [CASE...] [--runs 5] [--seconds 15] [--rate 2000] [--sockets 2000]
With no case, runs those of the performance page (about 70 minutes) and rewrites its tables and plot.
Cases: ${Object.keys(KNOWN).join(" ")}`;

function parse() {
  const number = (value) => ({ type: "string", default: `${value}` });
  const options = { runs: number(5), seconds: number(15), rate: number(2000), sockets: number(2000) };
  try {
    const { values, positionals } = parseArgs({ allowPositionals: true, options });
    const numbers = Object.fromEntries(Object.entries(values).map(([name, text]) => [name, Number(text)]));
    for (const [name, value] of Object.entries(numbers)) if (!(value > 0)) throw new Error(`Bad --${name}.`);
    for (const name of positionals) if (!(name in KNOWN)) throw new Error(`There is no case ${name}.`);
    return [positionals, numbers];
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}

async function measure(name, options) {
  const [measurement, serverName, settings] = KNOWN[name];
  const deadline = setTimeout(
    () => {
      throw new Error(`${name} did not finish in time`);
    },
    (300 + options.seconds) * 1000,
  );
  const server = new Server(serverName, settings);
  const [startedAt, stolenBefore] = [performance.now(), stolen()];
  const result = await measurement(server, { ...options, ...settings });
  result.stolen_percent = (stolen() - stolenBefore) / (performance.now() - startedAt) / 10;
  await server.stop();
  clearTimeout(deadline);
  return Object.fromEntries(Object.entries(result).map(([key, value]) => [key, Number(value.toFixed(2))]));
}

const [chosen, options] = parse();
const names = chosen.length ? chosen : Object.keys(CASES);
fs.mkdirSync(WORK, { recursive: true });
if (names.includes("100000-stored") && !fs.existsSync(FINISHED)) {
  execFileSync(PYTHON, [`${import.meta.dirname}/finished_matches.py`, FINISHED], { stdio: "inherit" });
}
execFileSync("taskset", ["-a", "-p", "-c", LOAD_CORE, `${process.pid}`]);

// Interleaved, so that a slow spell of the machine falls on every case alike.
const results = Object.fromEntries(names.map((name) => [name, []]));
for (let run = 1; run <= options.runs; run++) {
  for (const name of names) {
    results[name].push(await measure(name, options));
    console.log(JSON.stringify({ case: name, run, ...results[name].at(-1) }));
  }
}
if (!chosen.length) {
  const versionOf = (program) => /\d+\.[\d.]+/.exec(execFileSync(program, ["--version"]))[0];
  const versions = `Python ${versionOf(PYTHON)}, Node ${process.versions.node} and Redis ${versionOf("redis-server")}`;
  fs.writeFileSync(`${WORK}/results.json`, JSON.stringify({ options, results, versions }));
  publish({ options, results, versions });
}
