import { token } from "../app/api";
import { fillSlot } from "../app/slots";

/** A returning player may have a seat waiting. A newcomer becomes a guest only on choosing to play online. */
export function start(): void {
  token.subscribe(async (known) => {
    if (!known) return;
    const [{ socket }, { Whereabouts }] = await Promise.all([import("./session"), import("./Whereabouts")]);
    fillSlot("banner", Whereabouts);
    socket.open();
    (await import("../rooms/HomeCards")).show();
  });
}
