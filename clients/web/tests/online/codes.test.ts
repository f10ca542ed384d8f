import { expect, test } from "vitest";
import { roomCode } from "../../src/home/code";
import { screenAt } from "../../src/online/screens";
import ar from "../../src/online/text/ar.json";
import en from "../../src/online/text/en.json";
import es from "../../src/online/text/es.json";
import hi from "../../src/online/text/hi.json";

const LINK = "https://dice.example/ABCDEF/#/join/AC3K79";

test.each([
  "ac3k79",
  " ac3–k79 ",
  "A C 3 K 7 9",
  "AC३K७९",
  "AC٣K٧٩",
  "ac۳k۷۹",
  "ＡＣ３Ｋ７９",
  "\u2068AC3K79\u2069",
  `${LINK}.`,
  `(${LINK})`,
  `${LINK}?utm_source=CHAT01`,
  `${LINK} 100% fun`,
  "https://dice.example/?ref=1#/join/ac3-k79",
  "/join/AC3%20K79%29",
  "/join/AC%E0%A5%A9K79",
])("%s holds the code", (given) => expect(roomCode(given)).toBe("AC3K79"));

test.each([en, hi, es, ar].map((words) => words.share_text))("so does our own sentence: %s", (sentence) => {
  const shared = sentence.replace("{game}", "Snakes and Ladders").replace("{code}", "\u2068AC3K79\u2069");
  expect([roomCode(shared), roomCode(`${shared} ${LINK}`)]).toEqual(["AC3K79", "AC3K79"]);
});

test.each(["", "abc", "AC3K799", "Play Snakes with me", "/join/AC3K7", "%", "कखगघङच"])(
  "%j holds none",
  (given) => expect(roomCode(given)).toBeNull(),
);

test("a link to a match may end in the punctuation of its sentence", () => {
  expect(screenAt("/match/a-b_c).")).toEqual({ kind: "match", match: "a-b_c" });
});
