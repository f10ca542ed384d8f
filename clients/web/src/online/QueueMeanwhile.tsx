/** What a player can do while they wait: bring a friend, play a computer, or not wait at all. */

import { useLinkBase } from "../app/linkBase";
import { t as common } from "../app/text";
import { chosenSeats, seatComputers } from "../offline/lineup";
import { atStake, seatPlayers } from "../offline/saved";
import type { Setup } from "../protocol";
import { setupQuery } from "../setup";
import { Button, copyText, shareLink } from "../ui";
import { BotFill } from "./BotFill";
import { queuePath } from "./screens";
import { t } from "./text";

export function QueueMeanwhile({ setup, onPlay }: { setup: Setup; onPlay: () => void }) {
  const base = useLinkBase();
  const canShare = "share" in navigator;

  function invite(): void {
    const link = `${base}#${queuePath(setup)}`;
    if (canShare) shareLink(link, t("queue.share_text", { game: common(`game.${setup.game}`) }));
    else copyText(link);
  }

  /** A saved match is played on, and never given up for this. */
  function play(): void {
    if (!atStake()) {
      seatComputers();
      seatPlayers(setup, chosenSeats(setup));
    }
    onPlay();
  }

  return (
    <>
      <section class="card stack">
        <h2>{t("queue.meanwhile")}</h2>
        <Button icon={canShare ? "share" : "copy"} disabled={!base} onClick={invite}>
          {t(canShare ? "queue.invite" : "queue.copy_invite")}
        </Button>
        <Button icon="bot" onClick={play}>
          {t(atStake() ? "queue.play_saved" : "queue.play_bot")}
        </Button>
        <p class="soft small">{t("queue.keeps_place")}</p>
      </section>
      <section class="card stack">
        <h2>{t("no_waiting")}</h2>
        <BotFill game={setup.game} queued />
        <Button kind="quiet" icon="clock" href={`#/slow/${setup.game}?${setupQuery(setup)}`}>
          {t("queue.slow")}
        </Button>
      </section>
    </>
  );
}
