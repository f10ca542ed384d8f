// Tables of four that roll: at a set pace, or each as soon as all four have seen the last move.
import { setTimeout as sleep } from "node:timers/promises";
import { SEATS } from "./protocols.js";

class Table {
  seq = 0;
  sockets = [];
  waitingFor = 0;
  /** Called with a move's latency once all four have it. */
  moved = () => {};

  constructor(id, { protocol, steered }, options) {
    Object.assign(this, { id, protocol, steered, options });
  }

  roll = () => {
    const seat = this.seatOnTurn ?? this.seq % SEATS;
    const bytes = this.protocol.roll(this, seat);
    this.waitingFor = SEATS;
    this.sentAt = performance.now();
    this.endedAt = null;
    this.sockets[seat].write(bytes);
  };

  onUpdate = () => {
    if (this.waitingFor === 0) {
      if (this.seq === 0) return; // state sent while players are still sitting down
      throw new Error(`table ${this.id} got an update nobody asked for`);
    }
    if (--this.waitingFor > 0) return;
    this.seq++;
    this.moved((this.endedAt ?? performance.now()) - this.sentAt);
  };

  /** Roll without a pause for as long as `more()` holds. */
  hurry(more) {
    return new Promise((resolve) => {
      this.moved = () => (more() ? this.roll() : resolve());
      this.moved();
    });
  }
}

/** Run `work(0)` to `work(count - 1)`, a few at a time. */
export async function inTurn(count, atOnce, work) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}

export async function seat(server, count, options) {
  const firstId = server.sockets.length / SEATS;
  const tables = Array.from({ length: count }, (_, i) => new Table(firstId + i, server, options));
  await inTurn(count, 128, async (i) => {
    const table = tables[i];
    for (let seat = 0; seat < SEATS; seat++) {
      table.sockets.push(await server.protocol.join(server.port, table, seat, table.onUpdate));
    }
    server.sockets.push(...table.sockets);
  });
  await sleep(200);
  return tables;
}

/** Warms the server up, and leaves tables at every stage of a match, so that matches end at a steady rate. */
export async function stagger(tables) {
  const hurrying = tables.map((table) => {
    const moves = table.seq + Math.random() * 100;
    return table.hurry(() => table.seq < moves);
  });
  await Promise.all(hurrying);
}

/** Each table waits 0.5 to 1.5 times the period between moves. The result stops them. */
export function pace(tables, periodMs, onMove) {
  for (const table of tables) {
    let dueAt = performance.now() + Math.random() * periodMs;
    const wait = () => {
      table.timer = setTimeout(table.roll, Math.max(1, Math.round(dueAt - performance.now())));
    };
    table.moved = (latency) => {
      onMove(latency, table);
      dueAt += periodMs * (0.5 + Math.random());
      wait();
    };
    wait();
  }
  // Every move in flight must reach all four players, or the run's deadline fails it.
  return async () => {
    for (const table of tables) {
      clearTimeout(table.timer);
      table.moved = () => {};
    }
    while (tables.some((table) => table.waitingFor > 0)) await sleep(10);
  };
}
