import { Avatar } from "../boards/Avatar";

export function Face({ id }: { id: string }) {
  return (
    <span class="entrant-face">
      <Avatar player={{ id, bot: false }} />
    </span>
  );
}
