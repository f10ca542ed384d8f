// node crowd.js PORT CODE COUNT: watchers of one room, in a process of their own so that the generator's
// clock does not wait for them. Prints "ready", and at SIGUSR2 the fewest rolls that any of them has seen.
import { greet, message } from "./dicehall.js";
import { inTurn } from "./load.js";

const [port, code, count] = process.argv.slice(2);
const rolls = Array(Number(count)).fill(0);
const ROLLED = '"rolled"';

await inTurn(rolls.length, 128, (number) => {
  return new Promise((resolve) => {
    const socket = greet(Number(port), (got) => {
      if (got.type === "welcome") socket.write(message("watch", { code }));
      if (got.type !== "snapshot") return;
      socket.onMessage = (data, start, end) => {
        const text = data.latin1Slice(start, end);
        if (text.includes(ROLLED)) rolls[number]++;
        else if (text.includes('"patch":{"next_match"')) socket.write(message("watch", { code }));
      };
      resolve();
    });
  });
});
process.on("SIGUSR2", () => console.log(Math.min(...rolls)));
console.log("ready");
