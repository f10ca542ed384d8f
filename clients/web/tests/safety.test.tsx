import { render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, expect, test, vi } from "vitest";
import { token } from "../src/app/api";
import { sound } from "../src/app/settings";
import { Plot } from "../src/console/Plot";
import { explain } from "../src/online/words";
import type { ServerMessage } from "../src/protocol";
import { OtherPlayers } from "../src/safety/OtherPlayers";
import { Countdown } from "../src/table/Countdown";
import { EmoteBubble } from "../src/table/Emotes";
import { MatchFeed } from "../src/table/feed";
import type { Scene } from "../src/table/props";
import { person, view } from "./online/wire";

const press = (selector: string) => act(() => document.querySelector<HTMLElement>(selector)?.click());
const labels = () =>
  [...document.querySelectorAll(".people button")].map((each) => each.getAttribute("aria-label"));

afterEach(() => act(() => render(null, document.body)));

test("with no database a player can still mute another, and only that player falls silent", async () => {
  vi.stubGlobal("fetch", async () => Response.json({ code: "database_off" }, { status: 409 }));
  token.value = "Asha.secret";
  sound.value = false;
  const listeners: ((message: ServerMessage) => void)[] = [];
  const tell = (message: ServerMessage) => act(() => void listeners.map((listener) => listener(message)));
  const feed = new MatchFeed({
    send() {},
    listen(listener) {
      listeners.push(listener);
      return () => {};
    },
  });
  const seats = [person("Asha"), person("Ben"), person("Cleo"), person("Bot", { bot: true })];
  await tell({ type: "snapshot", ...view("m", { seats }) });
  await act(() =>
    render(
      <>
        <OtherPlayers match="m" state={view("m", { seats }).state} />
        <EmoteBubble feed={feed} seat={1} own={false} />
        <EmoteBubble feed={feed} seat={2} own={false} />
      </>,
      document.body,
    ),
  );
  await press("button");
  await vi.waitFor(() => expect(labels()).toEqual(["Mute Ben", "Mute Cleo"]), 30_000);
  await press("[aria-label='Mute Ben']");
  await tell({ type: "emote", match: "m", seat: 1, emote: "hurry" });
  await tell({ type: "emote", match: "m", seat: 2, emote: "wow" });
  expect([...document.querySelectorAll(".bubble")].map((each) => each.textContent)).toEqual([
    expect.stringMatching(/wow/i),
  ]);
});

test("a shortened clock starts as a full ring", async () => {
  const turn = { id: 1, seat: 0, action: "roll", deadline: 5000, seconds: 5 } as const;
  const scene = { latest: view("m", { turn_seconds: 15, turn }).state, now: () => 0 } as Scene;
  await act(() => render(<Countdown {...scene} own={false} />, document.body));
  expect(document.querySelector("[stroke-dasharray]")?.getAttribute("stroke-dasharray")).toBe("1 2");
});

test("a leaver is told a time by which the wait is over", () => {
  const until = new Date(2030, 0, 1, 9, 41, 10).getTime();
  const reason = { key: "walkouts", values: { count: 3, until } };
  expect(explain({ code: "rate_limited", message: "", reason })).toMatch(/queue again at 9:42/);
});

test("a plot scales to its highest bar, names it, and leaves a gap where no server ran", async () => {
  const points = [
    { at: 0, value: 2 },
    { at: 30, value: 8 },
  ];
  await act(() => render(<Plot title="Online" from={0} to={40} step={10} points={points} />, document.body));
  const bars = [...document.querySelectorAll("rect")].map((bar) =>
    ["x", "height"].map((each) => Number(bar.getAttribute(each))),
  );
  expect(bars).toEqual([
    [0.1, 25],
    [3.1, 100],
  ]);
  expect(document.querySelector("figcaption")?.textContent).toContain("Highest: 8");
});
