import { dialogs } from "./announcements";
import { address, pathOf } from "./router";

/** When a double tap's first half changes the screen or closes a dialog, its second would hit something unseen. */
export function dropStrayTaps(): void {
  let aimedAt = "";
  addEventListener(
    "click",
    (event) => {
      const scene = `${pathOf(address.peek())} ${dialogs.peek()}`;
      if (event.detail < 2) aimedAt = scene;
      if (scene === aimedAt) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
