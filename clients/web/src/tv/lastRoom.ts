import { stored } from "../app/storage";

/** The code of the room that this screen last showed, so that it need not be typed next week. */
export const lastRoom = stored("tv.room", 1, "", (value) => typeof value === "string");
