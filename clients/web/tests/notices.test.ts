/** The notice of a challenge lasts as long as the challenge. */

import { beforeEach, expect, test, vi } from "vitest";
import { token } from "../src/app/api";
import { notices } from "../src/app/notices";
import { navigate } from "../src/app/router";
import { invitations } from "../src/friends/state";

const heard = vi.hoisted(() => new Map<string, (message: object) => void>());
vi.mock("../src/online/request", () => ({ hear: heard.set.bind(heard) }));

const CHALLENGE = { id: "c1", game: "ludo", expires: Date.now() + 3_600_000 };

function serverLists(...challenges: object[]): Promise<void> {
  vi.stubGlobal("fetch", async () => Response.json({ challenges, requests: [] }));
  return invitations.read();
}

beforeEach(async () => {
  token.value = "player.secret";
  navigate("/guide");
  await serverLists();
  const text = { en: "Ann challenges you to Ludo." };
  heard.get("notification")?.({ kind: "challenge", path: "/challenge/c1", name: "Ann", text });
  expect(notices.value).toHaveLength(1);
});

test("it stays while the challenge is open, and goes when it is withdrawn", async () => {
  await serverLists(CHALLENGE);
  expect(notices.value).toHaveLength(1);
  await serverLists();
  expect(notices.value).toEqual([]);
});

test("it goes if the challenge was withdrawn before the page had read of it", async () => {
  await serverLists();
  expect(notices.value).toEqual([]);
});
