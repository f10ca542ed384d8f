// What one request costs, in microseconds of CPU, at a given size: it should be the same at ten times that.
import { setTimeout as sleep } from "node:timers/promises";
import { greet, LONG_BOARD, message } from "./dicehall.js";
import { inTurn, seat } from "./load.js";
import { HOST } from "./socket.js";

const PAGES = 500;
const LONG_MATCHES = 48;
const JOINS = 2000;

class Player {
  #awaited = {};

  constructor(server, token) {
    this.socket = greet(server.port, (got) => this.#awaited[got.type]?.(got), token);
    server.sockets.push(this.socket);
  }

  hear(type) {
    return new Promise((resolve) => {
      this.#awaited[type] = resolve;
    });
  }

  snapshotAfter(type, fields) {
    this.socket.write(message(type, fields));
    return this.hear("snapshot");
  }
}

async function cost(server, requests, work) {
  await sleep(100);
  const before = server.used().cpu;
  await work();
  await sleep(50); // presence follows a moment later
  return (server.used().cpu - before) / requests;
}

/** `size` players queue at once; their matches are listed; the server is killed and all reconnect at once. */
export async function rush(server, { size }) {
  await server.start();
  const players = [];
  const tokens = [];
  await inTurn(size, 128, async (i) => {
    players[i] = new Player(server);
    tokens[i] = (await players[i].hear("welcome")).token;
  });
  const queue_us = await cost(server, size, () =>
    Promise.all(players.map((player) => player.snapshotAfter("queue", { game: "snakes", players: 2 }))),
  );

  const page = async (after) =>
    (await fetch(`http://${HOST}:${server.port}/api/matches?after=${after}`)).json();
  const cursors = [];
  for (let { next } = await page(""); next; { next } = await page(next)) cursors.push(next);
  // Each request has a cursor of its own, so that none is answered from the server's cache.
  const list_us = await cost(server, PAGES, () =>
    inTurn(PAGES, 4, (i) => page(cursors[i % cursors.length].slice(0, -4) + String(i).padStart(4, "0"))),
  );

  await server.restart();
  const began = performance.now();
  const reconnect_us = await cost(server, size, () =>
    Promise.all(tokens.map((token) => new Player(server, token).hear("snapshot"))),
  );
  return { queue_us, list_us, reconnect_us, reconnect_s: (performance.now() - began) / 1000 };
}

/** Watching matches of `size` rolls after a restart: the first time, which reads the log, and again. */
export async function joining(server, { size }) {
  await server.start();
  const codes = [];
  while (codes.length < LONG_MATCHES) {
    const tables = await seat(server, LONG_MATCHES - codes.length, LONG_BOARD);
    await Promise.all(tables.map((table) => table.hurry(() => table.seq < size && !table.endedAt)));
    codes.push(...tables.filter((table) => !table.endedAt).map((table) => table.code));
  }
  await server.restart();
  const watchers = codes.map(() => new Player(server));
  await Promise.all(watchers.map((watcher) => watcher.hear("welcome")));
  // The first watcher of a board also pays for its table of chances.
  await Promise.all([watchers[0].snapshotAfter("watch", { code: codes.pop() }), watchers[0].hear("chances")]);

  const watch = (i) => watchers[i % codes.length].snapshotAfter("watch", { code: codes[i % codes.length] });
  const first_join_us = await cost(server, codes.length, () => inTurn(codes.length, 1, watch));
  const join_us = await cost(server, JOINS, () => inTurn(JOINS, 1, watch));
  return { first_join_us, join_us };
}
