import { fillSlot } from "../app/slots";
import { browserTrouble } from "./support";

export function start(): void {
  if (browserTrouble()) import("./Unsupported").then(({ Unsupported }) => fillSlot("banner", Unsupported));
}
