/** The people at one of the player's tables, each of whom can be added as a friend. */

import { useEffect, useState } from "preact/hooks";
import { api } from "../app/api";
import { playerName } from "../i18n/names";
import { ActionButton } from "./ActionButton";
import { PersonRow } from "./PersonRow";
import { act, changes, type Person } from "./state";
import { t } from "./text";

interface Opponent extends Person {
  standing: "stranger" | "asked" | "asking" | "friend";
}

export function useOpponents(match: string) {
  const [found, setFound] = useState<{ people?: Opponent[]; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    api<{ people: Opponent[] }>(`me/opponents/${match}`, { authorised: true }).then(
      (answer) => wanted && setFound(answer),
      (error) => wanted && setFound((last) => ({ ...last, error })),
    );
    return () => {
      wanted = false;
    };
  }, [match, changes.value]);
  return found;
}

export function OpponentList({ match, people }: { match: string; people: Opponent[] }) {
  return (
    <ul class="plain-list">
      {people.map(({ standing, ...person }) => (
        <PersonRow
          key={person.id}
          person={person}
          detail={standing === "stranger" ? "" : t(`standing.${standing}`)}
        >
          {(standing === "stranger" || standing === "asking") && (
            <ActionButton
              icon="plus"
              label={`${t("add")}: ${playerName(person.name)}`}
              run={() => act("POST", "friends", { player: person.id, match })}
            >
              {t("add")}
            </ActionButton>
          )}
        </PersonRow>
      ))}
    </ul>
  );
}

/** For a table's menu and its result. It takes no room among bots or friends, or on a server without friends. */
export function Opponents({ match }: { match: string }) {
  const people = useOpponents(match).people?.filter(({ standing }) => standing !== "friend");
  return people?.length ? <OpponentList match={match} people={people} /> : null;
}
