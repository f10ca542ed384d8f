// Dicehall's protocol, in the shape that protocols.js describes.
import { randomBytes } from "node:crypto";
import { SEATS } from "./protocols.js";
import { frame, Socket, TEXT } from "./socket.js";

const NONCE = randomBytes(8).toString("hex");

/** Three walls of five snakes each, for matches of many thousands of rolls. */
export const LONG_BOARD = {
  board: "custom",
  jumps: [30, 60, 95].flatMap((head, wall) => [0, 1, 2, 3, 4].map((i) => [head + i, 2 + 5 * wall + i])),
};

export const message = (type, fields) => frame(TEXT, JSON.stringify({ type, ...fields }));

/** A socket that says hello. Any error from the server fails the run. */
export function greet(port, onMessage, token, path = "/ws") {
  const socket = new Socket(port, path);
  socket.onOpen = () => socket.write(message("hello", { protocol: 1, token }));
  socket.onMessage = (data, start, end) => {
    const got = JSON.parse(data.toString("utf8", start, end));
    if (got.type === "error") throw new Error(`${got.code}: ${got.message}`);
    onMessage(got);
  };
  return socket;
}

// Real matches end, so a finished table asks for a rematch. Its cost counts towards the moves; its wait does not.
export const dicehall = {
  join: (port, table, seat, onUpdate) =>
    new Promise((resolve) => {
      let state;
      let awaitsRematch = false;
      const isLast = seat === SEATS - 1;
      const hear = (got) => {
        if (got.type === "welcome") {
          const create = message("create", { game: "snakes", players: SEATS, options: table.options });
          return socket.write(seat === 0 ? create : message("join", { code: table.code }));
        }
        if (got.type === "snapshot") state = got.state;
        else if (got.type === "update") Object.assign(state, got.patch);
        else return;
        table.code ??= got.code;
        if (isLast && state.turn) [table.turnId, table.seatOnTurn] = [state.turn.id, state.turn.seat];
        if (!isLast || state.status === "playing") resolve(socket);

        if (got.events?.some((event) => event.type === "rolled")) {
          if (state.status === "playing") return onUpdate();
          table.endedAt = performance.now();
          awaitsRematch = true;
          socket.write(message("rematch"));
        } else if (awaitsRematch && state.status === "playing") {
          awaitsRematch = false;
          onUpdate();
        }
      };
      // Where the page's socket is, once it has been steered.
      const socket = greet(port, hear, undefined, table.steered ? `/ws?table=${table.id}` : "/ws");
    }),
  roll: (table) => message("roll", { turn: table.turnId, nonce: NONCE }),
};
