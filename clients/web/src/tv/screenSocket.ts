import { stored } from "../app/storage";
import { Socket } from "../online/socket";

/** The screen is a guest of its own, so it holds no seat even in the browser of someone who does. */
const identity = stored<string | null>(
  "tv.token",
  1,
  null,
  (value) => value === null || typeof value === "string",
);

export const screenSocket = () => new Socket(() => {}, identity);
