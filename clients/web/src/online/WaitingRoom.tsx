/** What the lobbies of live and slow matches have in common. */

import type { ComponentChildren } from "preact";
import { t as common } from "../app/text";
import type { State } from "../protocol";
import { occupantName } from "../rooms/places";
import { t as rooms } from "../rooms/text";
import type { MatchView } from "../table/feed";
import { Failure, IconButton, Page } from "../ui";
import { Invite } from "./Invite";
import { linkTrouble } from "./Ready";
import { socket } from "./session";
import { t } from "./text";
import "./online.css";

interface WaitingRoomProps {
  view: MatchView;
  /** The first card's content, under the count of free seats. */
  seats: ComponentChildren;
  children: ComponentChildren;
}

export function WaitingRoom({ view: { state, code }, seats, children }: WaitingRoomProps) {
  const free = state.seats.filter((each) => !each).length;
  return (
    <Page title={state.room?.name || common(`game.${state.game}`)} wide={code !== null}>
      <Failure text={linkTrouble()} />
      <div class={code ? `setup lobby ${state.round > 1 ? "between-rounds" : ""}` : "stack"}>
        {code && <Invite code={code} game={state.game} />}
        <div class="stack">
          <section class="card stack">
            <h2 aria-live="polite">{free ? t("seats_free", { count: free }) : rooms("all_seated")}</h2>
            {seats}
          </section>
          {children}
        </div>
      </div>
    </Page>
  );
}

export function RemovePlayer({ state, seat }: { state: State; seat: number }) {
  return (
    <IconButton
      icon="close"
      label={t("remove", { name: occupantName(state, seat) })}
      onClick={() => socket.send({ type: "remove", seat })}
    />
  );
}
