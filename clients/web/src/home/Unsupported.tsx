import { Icon } from "../ui";
import { browserTrouble } from "./support";

export function Unsupported() {
  return (
    <div class="banner" role="alert">
      <Icon name="alert" />
      {browserTrouble()}
    </div>
  );
}
