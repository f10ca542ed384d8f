import { signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Socket } from "../../src/online/socket";

let links: Link[];
let socket: Socket;

class Link {
  static OPEN = 1;
  readyState = 1;
  sent: string[] = [];
  onopen?: () => void;
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;

  constructor(readonly url: string) {
    links.push(this);
  }

  send(text: string) {
    this.sent.push(JSON.parse(text).type);
  }

  close() {
    this.readyState = 3;
  }

  welcome(steer = true) {
    this.onopen?.();
    this.onmessage?.({ data: JSON.stringify({ type: "welcome", token: "t", now: 0, steer }) });
  }
}

beforeEach(() => {
  links = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Link);
  socket = new Socket(() => {}, signal("t"));
  socket.open();
});

afterEach(() => {
  socket.close();
  vi.useRealTimers();
});

test("the socket moves once, and only when the new link has been welcomed", () => {
  links[0].welcome();
  socket.steer("AC3K79");
  expect(links[1].url).toMatch(/\/ws\?table=AC3K79$/);
  links[1].welcome();
  socket.steer("AC3K79");
  socket.send({ type: "rematch" });
  vi.advanceTimersByTime(2000);
  expect(links.map(({ sent, readyState }) => [sent, readyState])).toEqual([
    [["hello"], 3],
    [["hello", "rematch"], 1],
  ]);
});

test("a server that does not ask for it gets no second socket", () => {
  links[0].welcome(false);
  socket.steer("AC3K79");
  expect(links).toHaveLength(1);
});

test("play goes on over the old link while the table's server is silent", () => {
  links[0].welcome();
  socket.steer("AC3K79");
  socket.send({ type: "rematch" });
  links[1].welcome();
  expect(links.map(({ sent, readyState }) => [sent, readyState])).toEqual([
    [["hello", "rematch"], 1],
    [[], 3],
  ]);
  expect(socket.status.value).toBe("open");
});

test("after a lost link, any server will do", () => {
  vi.stubGlobal("fetch", async () => Response.json({}));
  links[0].welcome();
  socket.steer("AC3K79");
  links[1].welcome();
  links[1].onclose?.({ code: 1006 });
  vi.advanceTimersByTime(400);
  expect(links[2].url).toMatch(/\/ws$/);
});
