/** Preset phrases: the only talk at a table. */

import { useEffect, useState } from "preact/hooks";
import { showEmotes } from "../app/settings";
import { cue } from "../boards";
import { EMOTES, type Emote } from "../protocol";
import { Button, Dialog, IconButton, Switch } from "../ui";
import { announce } from "./Announcer";
import type { MatchFeed } from "./feed";
import { t } from "./text";

const FACES: Record<Emote, string> = {
  hello: "👋",
  good_luck: "🍀",
  nice: "👏",
  oops: "🙈",
  wow: "😮",
  hurry: "⏳",
  thanks: "🙏",
  good_game: "🤝",
};
const SHOWN_MS = 3500;

export function EmoteBubble({ feed, seat, own }: { feed: MatchFeed; seat: number; own: boolean }) {
  const [said, setSaid] = useState<{ emote: Emote } | null>(null);
  useEffect(
    () =>
      feed.transport.listen((message) => {
        const view = feed.view.peek();
        if (message.type !== "emote" || message.match !== view?.match || message.seat !== seat) return;
        if (!(message.emote in FACES) || !(own || showEmotes.peek())) return;
        setSaid(message);
        cue("emote");
        announce(`${view.state.seats[seat]?.name}: ${t(`emote.${message.emote}`)}`);
      }),
    [feed, seat, own],
  );
  useEffect(() => {
    const timer = setTimeout(() => setSaid(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [said]);

  return (
    said && (
      <span key={said.emote} class="bubble" aria-hidden="true">
        {FACES[said.emote]} {t(`emote.${said.emote}`)}
      </span>
    )
  );
}

export function EmoteButton({ feed }: { feed: MatchFeed }) {
  const [open, setOpen] = useState(false);
  function say(emote: Emote): void {
    feed.transport.send({ type: "emote", emote });
    setOpen(false);
  }
  return (
    <>
      <IconButton icon="smile" label={t("say")} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t("say")} onClose={() => setOpen(false)}>
          <div class="phrases">
            {EMOTES.map((emote) => (
              <Button key={emote} onClick={() => say(emote)}>
                <span aria-hidden="true">{FACES[emote]}</span>
                {t(`emote.${emote}`)}
              </Button>
            ))}
          </div>
          <Switch
            label={t("mute_others")}
            value={!showEmotes.value}
            onChange={(muted) => {
              showEmotes.value = !muted;
            }}
          />
        </Dialog>
      )}
    </>
  );
}
