import { useEffect, useState } from "preact/hooks";
import { type ApiError, api, token } from "../app/api";
import { isGameName } from "../app/games";
import { t as common } from "../app/text";
import { language } from "../i18n";
import { Button, Empty, Failure, Icon, IconButton, Loading, Page } from "../ui";
import { type ListedRoom, roomTitle } from "./listed";
import { t } from "./text";
import "./rooms.css";

export default function YourRooms() {
  const [rooms, setRooms] = useState<ListedRoom[]>();
  const [failure, setFailure] = useState("");
  const fail = (error: ApiError) =>
    setFailure(error.code === "database_off" ? t("rooms_off") : common("trouble"));
  useEffect(() => {
    if (!token.value) setRooms([]);
    else
      api<{ rooms: ListedRoom[] }>("me/rooms", { authorised: true }).then((own) => setRooms(own.rooms), fail);
  }, [token.value]);

  function unlist(code: string): void {
    const done = () => setRooms((before) => before?.filter((room) => room.code !== code));
    api(`me/rooms/${code}`, { method: "DELETE", authorised: true }).then(done, fail);
  }

  const day = new Intl.DateTimeFormat(`${language.value}-u-nu-latn`, { dateStyle: "medium" });
  return (
    <Page title={t("your_rooms")}>
      <Failure text={failure} />
      {!rooms && !failure && <Loading />}
      {rooms?.length === 0 && (
        <Empty icon="people" title={t("no_rooms")} text={t("no_rooms.text")}>
          <Button kind="primary" href="#/host/ludo">
            {common("way.host")}
          </Button>
        </Empty>
      )}
      <ul class="own-rooms stack plain-list">
        {rooms?.map((room) => (
          <li key={room.code} class="card">
            <a href={`#/join/${room.code}`}>
              <Icon name="people" />
              <span>
                <strong dir="auto">{roomTitle(room)}</strong>
                <span class="soft small">
                  {isGameName(room.game) ? common(`game.${room.game}`) : room.game} ·{" "}
                  {day.format(room.used_at)}
                </span>
              </span>
            </a>
            <IconButton
              icon="close"
              label={t("unlist", { name: roomTitle(room) })}
              onClick={() => unlist(room.code)}
            />
          </li>
        ))}
      </ul>
    </Page>
  );
}
