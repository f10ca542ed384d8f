/** A player's rooms and paused matches, on the home page. */

import { useEffect, useState } from "preact/hooks";
import { api, token } from "../app/api";
import { isGameName } from "../app/games";
import { t as common } from "../app/text";
import { fillWaiting, WaitingCard } from "../home/Waiting";
import { formatList } from "../i18n";
import { type ListedRoom, roomTitle } from "./listed";
import { t } from "./text";

const NAMED = 2;

/** Undefined while it loads, and where the server cannot say. */
function useOwn<T>(path: string): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    setAnswer(undefined);
    if (token.value) api<T>(`me/${path}`, { authorised: true }).then(setAnswer, () => {});
  }, [token.value]);
  return answer;
}

function Cards() {
  const rooms = useOwn<{ rooms: ListedRoom[] }>("rooms")?.rooms ?? [];
  const paused =
    useOwn<{ matches: { match: string; game: string; name: string }[] }>("paused")?.matches ?? [];
  return (
    <>
      {paused.map(({ match, game, name }) => (
        <WaitingCard
          key={match}
          icon="pause"
          title={name || (isGameName(game) ? common(`game.${game}`) : game)}
          detail={t("paused")}
          href={`#/match/${match}`}
        />
      ))}
      {rooms.length > 0 && (
        <WaitingCard
          icon="people"
          title={t("your_rooms")}
          detail={formatList(rooms.slice(0, NAMED).map(roomTitle))}
          href="#/rooms"
        />
      )}
    </>
  );
}

export const show = () => fillWaiting("rooms", Cards);
