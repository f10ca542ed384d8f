/** What waits for this player, above the games. Import it only for a player who may have something there. */

import { signal } from "@preact/signals";
import type { ComponentChildren, ComponentType } from "preact";
import { fillSlot } from "../app/slots";
import { Icon, type IconName } from "../ui";
import { t } from "./text";
import "./waiting.css";

/** The most pressing first. */
const ORDER = ["tournaments", "challenges", "turns", "requests", "rooms", "matches", "puzzles"] as const;
type Place = (typeof ORDER)[number];

const fillings = signal<Partial<Record<Place, ComponentType>>>({});

/** `Filling` is mounted while the home page shows. It draws any number of `WaitingCard`s, or nothing. */
export function fillWaiting(place: Place, Filling: ComponentType): void {
  fillings.value = { ...fillings.peek(), [place]: Filling };
  fillSlot("resume", Waiting);
}

function Waiting() {
  return (
    <ul class="waiting-list" aria-label={t("waiting_for_you")}>
      {ORDER.map((place) => {
        const Filling = fillings.value[place];
        return Filling && <Filling key={place} />;
      })}
    </ul>
  );
}

interface CardProps {
  icon: IconName;
  title: string;
  detail?: ComponentChildren;
  /** Somebody is waiting for the player to act. */
  urgent?: boolean;
  /** Makes the whole card a link. */
  href?: string;
  /** Buttons, for a card that is not a link. */
  children?: ComponentChildren;
}

export function WaitingCard({ icon, title, detail, urgent, href, children }: CardProps) {
  const face = (
    <>
      <Icon name={icon} />
      <span class="waiting-words">
        <strong>{title}</strong>
        {detail && <span class="soft small">{detail}</span>}
      </span>
    </>
  );
  return (
    <li class={urgent ? "waiting-card urgent" : "waiting-card"}>
      {href ? (
        <a href={href}>
          {face}
          <Icon name="next" />
        </a>
      ) : (
        <div>
          {face}
          {children && <div class="waiting-actions">{children}</div>}
        </div>
      )}
    </li>
  );
}
