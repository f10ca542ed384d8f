// What a decision costs in Ludo for four: among people, with a watcher, or with three Expert bots.
import { setTimeout as sleep } from "node:timers/promises";
import { greet, message } from "./dicehall.js";
import { SEATS } from "./protocols.js";

const TABLES = 40;
export const PERIOD_MS = 50;
/** Tables begin one after another over this time, so that they are at every stage of a match. */
const STAGGER_MS = 15_000;

/** Plays, or watches, match after match in one room. `enter` is its first message. */
function visit(server, enter, onDecision = () => {}) {
  return new Promise((resolve) => {
    let [seat, state, planned] = [null, null, null];
    const send = (type, fields) => server.sockets.includes(socket) && socket.write(message(type, fields));
    const socket = greet(server.port, (got) => {
      if (got.type === "welcome") return send(...enter);
      if (got.type === "snapshot") {
        ({ seat, state } = got);
        resolve({ code: got.code, send });
      } else if (got.type === "update") Object.assign(state, got.patch);
      else return;
      if (got.events?.some(({ type }) => type === "rolled" || type === "moved")) onDecision();
      const { turn } = state;
      if (seat === null) {
        if (got.patch?.next_match) send(...enter);
      } else if (got.patch?.status === "finished") send("rematch");
      else if (turn?.seat === seat && turn.id !== planned) {
        planned = turn.id;
        const token = turn.tokens?.[Math.floor(Math.random() * turn.tokens.length)];
        const fields = turn.action === "move" ? { token } : {};
        setTimeout(send, PERIOD_MS * (0.5 + Math.random()), turn.action, { turn: turn.id, ...fields });
      }
    });
    server.sockets.push(socket);
  });
}

export async function ludo(server, { seconds, watched, bots }) {
  await server.start();
  let decisions = 0;
  for (let table = 0; table < TABLES; table++) {
    const next = sleep(STAGGER_MS / TABLES);
    const { code, send } = await visit(
      server,
      ["create", { game: "ludo", players: SEATS }],
      () => decisions++,
    );
    if (bots) send("fill", { level: bots });
    else for (let seat = 1; seat < SEATS; seat++) await visit(server, ["join", { code }]);
    if (watched) await visit(server, ["watch", { code }]);
    await next;
  }
  const before = { ...server.used(), decisions };
  await sleep(seconds * 1000);
  const after = { ...server.used(), decisions };
  const used = (key) => after[key] - before[key];
  return {
    cpu_us: used("cpu") / used("decisions"),
    moves_per_s: (used("decisions") / used("wall")) * 1e6,
    others_busy: used("others") / used("wall"),
  };
}
