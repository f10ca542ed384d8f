import { render } from "preact";
import { afterEach, expect, test } from "vitest";
import { Figures } from "../src/skill/Figures";

afterEach(() => render(null, document.body));

function verdict(skill: number, margin: number): string | null | undefined {
  const landmarks = [
    { level: "easy", skill: 0 },
    { level: "medium", skill: 60 },
  ];
  const rest = { matches: 1, choices: 3, landmarks, trend: [skill], luck: 0, mistakes: [] };
  render(<Figures summary={{ skill, margin, between: ["easy", "medium"], ...rest }} />, document.body);
  return document.querySelector(".skill-head strong")?.textContent;
}

test("a level is named only once the margin says something", () => {
  expect(verdict(0, 100)).toBe("Too early to tell");
  expect(verdict(0, 20)).toBe("Level with Easy");
  expect(verdict(40, 20)).toBe("Between Easy and Medium");
});
