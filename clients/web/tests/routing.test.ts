import { expect, test } from "vitest";
import { findRoute } from "../src/app/routing";

test("an address gives its screen, its parts and its query", () => {
  const found = findRoute("/queue/ludo?players=4");
  expect(found?.route.path).toBe("/queue/:game");
  expect(found?.props.params).toEqual({ game: "ludo" });
  expect(found?.props.query.get("players")).toBe("4");
});

test("a game that the page does not know leads nowhere", () => {
  expect(findRoute("/queue/chess")).toBeNull();
});
