import type { Jump } from "../protocol";
import { Icon } from "../ui";
import { t } from "./text";
import { jumpName } from "./words";

export function JumpList({ jumps, onRemove }: { jumps: Jump[]; onRemove: (jump: Jump) => void }) {
  // Keyed by place in the list, so that after a removal the focus is on the next jump.
  return (
    <ul class="editor-jumps plain-list">
      {jumps
        .toSorted(([a], [b]) => a - b)
        .map((jump, index) => (
          <li key={index} class={jump[0] < jump[1] ? "rises" : "falls"} dir="ltr">
            {jump.join(jump[0] < jump[1] ? " ↑ " : " ↓ ")}
            <button
              type="button"
              aria-label={t("remove_jump", { jump: jumpName(jump) })}
              onClick={() => onRemove(jump)}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
    </ul>
  );
}
