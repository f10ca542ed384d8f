/** Preset phrases: the only talk at a table. */

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { announce } from "../app/announcements";
import { showEmotes } from "../app/settings";
import { cue, seatNames } from "../boards";
import { EMOTES, type Emote } from "../protocol";
import { Button, Dialog, IconButton, Switch } from "../ui";
import { EmoteFace } from "./EmoteFace";
import type { MatchFeed } from "./feed";
import { muted } from "./muted";
import { t } from "./text";

const SHOWN_MS = 3500;

export function EmoteBubble({ feed, seat, own }: { feed: MatchFeed; seat: number; own: boolean }) {
  const [said, setSaid] = useState<{ emote: Emote } | null>(null);
  // A phrase is not kept, so one that came before a later effect would be lost.
  useLayoutEffect(
    () =>
      feed.transport.listen((message) => {
        const view = feed.view.peek();
        if (message.type !== "emote" || message.match !== view?.match || message.seat !== seat) return;
        if (!EMOTES.includes(message.emote) || !(own || showEmotes.peek())) return;
        if (muted.peek().includes(view.state.seats[seat]?.id ?? "")) return;
        setSaid(message);
        cue("emote");
        announce(`${seatNames(view.state)[seat]}: ${t(`emote.${message.emote}`)}`);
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
        <EmoteFace emote={said.emote} />
        {t(`emote.${said.emote}`)}
      </span>
    )
  );
}

/** Every phrase at one tap, where the screen has room. */
export function Reactions({ feed }: { feed: MatchFeed }) {
  return (
    <div class="reactions">
      {EMOTES.map((emote) => (
        <button
          key={emote}
          type="button"
          aria-label={t("react", { phrase: t(`emote.${emote}`) })}
          title={t(`emote.${emote}`)}
          onClick={() => feed.transport.send({ type: "emote", emote })}
        >
          <EmoteFace emote={emote} />
        </button>
      ))}
    </div>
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
                <EmoteFace emote={emote} />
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
