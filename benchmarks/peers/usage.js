// What processes have used, from /proc.
import fs from "node:fs";
import os from "node:os";

const proc = (path) => fs.readFileSync(`/proc/${path}`, "utf8");
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export const rssKiB = (pid) => Number(/VmRSS:\s+(\d+)/.exec(proc(`${pid}/status`))[1]);

/** Microseconds for which the host of a virtual machine has kept each of its cores waiting, on average. */
export const stolen = () => (Number(proc("stat").split(/\s+/)[8]) * 1e4) / os.cpus().length;

/** Each process's microseconds of CPU, with those of its threads and of its children that have ended. */
function everyProcess() {
  return fs.readdirSync("/proc").flatMap((pid) => {
    try {
      const fields = /^\d+$/.test(pid) && proc(`${pid}/stat`).split(") ").at(-1).split(" ").map(Number);
      if (!fields) return [];
      const [user, system] = [11, 12].map((at) => (fields[at] + fields[at + 2]) * 1e4);
      return [{ pid: Number(pid), parent: fields[1], all: user + system, system }];
    } catch {
      return []; // it has just exited
    }
  });
}

/** One reading of the whole machine. The kernel counts in steps of 10 ms. */
export class Usage {
  #processes = everyProcess();

  /** `all` or `system` CPU of these processes and of all that they have started. */
  of(started, part = "all") {
    const family = (pid) => [
      ...this.#processes.filter((each) => each.pid === pid),
      ...this.#processes.filter((each) => each.parent === pid).flatMap((child) => family(child.pid)),
    ];
    return sum(started.flatMap((each) => (each ? family(each.pid) : [])).map((each) => each[part]));
  }

  get generator() {
    return this.#processes.find(({ pid }) => pid === process.pid).all;
  }

  /** The CPU of all that is not part of this benchmark. */
  get others() {
    return sum(this.#processes.map((each) => each.all)) - this.of([process]);
  }
}
