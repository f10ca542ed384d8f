// Writes a whole run's figures into docs/performance.md, between its marks, and draws the plot.
import fs from "node:fs";
import os from "node:os";
import { plot } from "./plot.js";

const DOCS = `${import.meta.dirname}/../../docs`;
const SERVERS = {
  dicehall: "Dicehall, embedded store",
  "dicehall-redis": "Dicehall and Redis",
  colyseus: "Colyseus, patch each move",
  "colyseus-stock": "Colyseus, stock",
  boardgameio: "boardgame.io",
};
const VARIANTS = {
  "16000-sockets": "Embedded, 16,000 sockets",
  "100000-stored": "Embedded, 100,000 matches stored",
  "5000-watchers": "Embedded, 5,000 watchers of one more match",
  endless: "Embedded, matches that never end",
  "redis-800": "Dicehall and Redis, 800 moves a second",
  "4-processes": "Four processes, 800 moves a second",
  "4-unsteered": "Four processes, without steering",
  "4-endless": "Four processes, matches that never end",
  "colyseus-800": "Colyseus, 800 moves a second",
};

const LUDO = {
  ludo: "Four people",
  "ludo-watched": "Four people and a watcher",
  "ludo-experts": "One person and three Expert bots",
};

/** What is compared, the figure, our case, the case that it is held against, and the ratio wanted. */
const TARGETS = [
  ["CPU a move, embedded ÷ Colyseus", "cpu_us", "dicehall", "colyseus", 1],
  ["CPU a move, embedded ÷ boardgame.io", "cpu_us", "dicehall", "boardgameio", 0.55],
  ["CPU a move, server and Redis ÷ Colyseus", "cpu_us", "dicehall-redis", "colyseus", 1.3],
  ["The same at 800 moves a second", "cpu_us", "redis-800", "colyseus-800", 1.8],
  ["The same with four processes", "cpu_us", "4-processes", "colyseus-800", 2.5],
  ["Capacity, embedded ÷ Colyseus", "moves_per_s", "dicehall-capacity", "colyseus-capacity", 1],
  ["p99, embedded ÷ stock Colyseus", "p99_ms", "dicehall", "colyseus-stock", 0.25],
  ["p99, Redis ÷ stock Colyseus", "p99_ms", "dicehall-redis", "colyseus-stock", 0.25],
  ["Memory a socket, embedded ÷ Colyseus", "socket_kib", "dicehall-memory", "colyseus-memory", 0.75],
  ["Bytes a move ÷ boardgame.io", "bytes", "dicehall", "boardgameio", 0.5],
  ["CPU a move, 16,000 sockets ÷ 2,000", "cpu_us", "16000-sockets", "dicehall", 1.2],
  ["CPU a move, 100,000 matches stored ÷ none", "cpu_us", "100000-stored", "dicehall", 1.2],
  ["Other tables' p99, 5,000 watchers ÷ none", "p99_ms", "5000-watchers", "dicehall", 2],
];

const GROWTH = [
  ["A place at a table, when 1,000 or 10,000 queue at once", "queue_us", "rush", 1000],
  ["A page of the live list, of 500 or 5,000 matches", "list_us", "rush", 1000],
  ["A reconnection, when 1,000 or 10,000 return at once", "reconnect_us", "rush", 1000],
  ["Joining a match of 100 or 1,000 rolls", "join_us", "join", 100],
  ["The same, for the first to join it in a process", "first_join_us", "join", 100],
];

const shown = (number) =>
  number === undefined ? "" : number.toLocaleString("en", { maximumFractionDigits: number < 30 ? 1 : 0 });

const middle = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function table(heads, rows) {
  const rule = heads.map((_, column) => (column ? "--:" : "---"));
  return [heads, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A million players at tables of four, each table moving every 2 s, with no core more than half busy. */
function sizing(median) {
  const [players, moves] = [1e6, 125_000];
  const four = (key) => median("4-processes", key);
  const cores = (us) => Math.ceil((2 * us * moves) / 1e6);
  const gib = (kib) => `${shown(kib / 2 ** 20)} GiB`;
  const memory = (key) => median("dicehall-redis-memory", key);
  const processes = cores(four("cpu_us") - four("redis_us"));
  const matches = moves / (four("moves") / four("matches_ended"));
  const dayBytes = matches * 86_400 * median("dicehall-redis", "match_bytes");
  return [
    ["Server processes, with a core each", shown(processes)],
    ["Server memory", gib(processes * memory("mib_at_2000") * 1024 + players * memory("socket_kib"))],
    ["Cores for the proxy", shown(cores(four("proxy_us")))],
    ["Redis shards, before replicas", shown(cores(four("redis_us")))],
    ["Redis memory for those seated", gib(players * memory("redis_socket_kib"))],
    ["Matches archived a second", shown(matches)],
    ["Cores for PostgreSQL", shown(cores(median("dicehall-redis", "postgres_us")))],
    ["Disk that PostgreSQL fills a day", `${shown(dayBytes / 1e9)} GB`],
    ["Traffic to players, before TCP and TLS", `${shown((moves * 4 * four("bytes") * 8) / 1e9)} Gbit/s`],
  ];
}

/** What a move's CPU is made of, in each of these cases. */
function shares(median) {
  const ours = ["dicehall", "endless", "dicehall-redis", "redis-800", "4-processes", "4-endless"];
  return [...ours, "colyseus", "colyseus-800"].map((name) => {
    const [all, system, redis] = ["cpu_us", "system_us", "redis_us"].map((key) => median(name, key));
    const apart = [median(name, "postgres_us"), median(name, "proxy_us") || undefined];
    const title = { ...SERVERS, ...VARIANTS }[name];
    return [title, ...[all - system - (redis ?? 0), system, redis, ...apart].map(shown)];
  });
}

export function publish({ options, results, versions }) {
  const sorted = (name, key) => (results[name] ?? []).map((run) => run[key]).sort((a, b) => a - b);
  const median = (name, key) => middle(sorted(name, key));

  const figures = Object.entries({ ...SERVERS, ...VARIANTS }).map(([name, title]) => {
    const cpu = sorted(name, "cpu_us");
    return [
      title,
      `${shown(median(name, "cpu_us"))} (${shown(cpu[0])}–${shown(cpu.at(-1))})`,
      ...["p50_ms", "p99_ms", "slowest_ms", "bytes"].map((key) => shown(median(name, key))),
      shown(median(`${name}-memory`, "socket_kib")),
    ];
  });
  const targets = TARGETS.map(([title, key, ours, theirs, wanted]) => {
    const ratio = middle(results[ours].map((run, round) => run[key] / results[theirs][round][key]));
    const [bound, met] = key === "moves_per_s" ? ["least", ratio >= wanted] : ["most", ratio <= wanted];
    return [title, ratio.toFixed(2), `at ${bound} ${wanted.toFixed(2)}`, met ? "met" : "**missed**"];
  });
  const growth = GROWTH.map(([title, key, kind, size]) => [
    title,
    ...["dicehall", "dicehall-redis"].map((store) => {
      const [small, large] = [size, size * 10].map((each) => median(`${store}-${kind}-${each}`, key));
      return `${shown(small)} → ${shown(large)} (${(large / small).toFixed(2)})`;
    }),
  ]);

  const stolen = Object.keys(results).flatMap((name) => sorted(name, "stolen_percent"));

  const heads = [
    "",
    "CPU µs a move (range)",
    "p50 ms",
    "p99 ms",
    "Slowest ms",
    "Bytes a move",
    "KiB a socket",
  ];
  const sections = {
    figures: table(heads, figures),
    targets: table(["", "Ratio", "Target", ""], targets),
    capacity: table(
      ["", "Moves a second", "p99 ms", "Share of its core that the generator used"],
      ["dicehall", "colyseus"].map((name) => [
        SERVERS[name],
        ...["moves_per_s", "p99_ms", "generator_busy"].map((key) => shown(median(`${name}-capacity`, key))),
      ]),
    ),
    shares: table(
      ["CPU µs a move", "The server's code", "Kernel", "Redis", "PostgreSQL", "Proxy"],
      shares(median),
    ),
    ludo: table(
      ["Ludo for four, embedded store", "CPU µs a decision"],
      Object.entries(LUDO).map(([name, title]) => [title, shown(median(name, "cpu_us"))]),
    ),
    sizing: table(["", "Needed"], sizing(median)),
    run:
      `Each figure is the median of ${options.runs} rounds, and play was measured for ${options.seconds} s in each. ` +
      `The machine had ${os.cpus().length} cores (${os.cpus()[0].model.trim()}), and ran ${versions}. ` +
      `Its host withheld ${shown(middle(stolen))}% of the cores' time in the median case, and ${shown(Math.max(...stolen))}% in the worst.`,
    growth: table(["CPU µs a request (ratio)", "Embedded", "Server and Redis"], growth),
  };
  let page = fs.readFileSync(`${DOCS}/performance.md`, "utf8");
  for (const [name, text] of Object.entries(sections)) {
    page = page.replace(new RegExp(`(<!-- ${name} -->\n).*?(<!-- end -->)`, "s"), `$1\n${text}\n\n$2`);
    console.log(`\n${text}`);
  }
  fs.writeFileSync(`${DOCS}/performance.md`, page);

  const panel = (title, key, suffix = "") => {
    const values = Object.keys(SERVERS).map((name) => median(name + suffix, key));
    return { title, values, labels: values.map(shown) };
  };
  const panels = [
    panel("CPU a move, µs", "cpu_us"),
    panel("p99 latency, ms", "p99_ms"),
    panel("Bytes a move", "bytes"),
    panel("KiB a socket", "socket_kib", "-memory"),
  ];
  fs.writeFileSync(`${DOCS}/performance.svg`, plot(Object.values(SERVERS), panels));
}
