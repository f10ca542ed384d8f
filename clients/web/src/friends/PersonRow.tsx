import type { ComponentChildren } from "preact";
import { Avatar } from "../boards/Avatar";
import { playerName } from "../i18n/names";
import type { Person } from "./state";
import "./friends.css";

interface RowProps {
  person: Person;
  detail?: string;
  online?: boolean;
  children?: ComponentChildren;
}

export function PersonRow({ person, detail, online, children }: RowProps) {
  return (
    <li class="person">
      <span class={online ? "person-face online" : "person-face"}>
        <Avatar player={{ id: person.id, bot: false }} />
      </span>
      <span class="person-words">
        <strong>
          <bdi>{playerName(person.name)}</bdi>
        </strong>
        {detail && <span class="soft small">{detail}</span>}
      </span>
      <span class="person-actions">{children}</span>
    </li>
  );
}
