import { useEffect } from "preact/hooks";
import { shortcuts } from "../app/settings";
import { formatNumber } from "../i18n";
import { Button, IconButton } from "../ui";
import { type Playback, SPEEDS } from "./playback";
import { t } from "./text";

/** Time runs left to right in every language, as it does on the graph. */
export function Controls({ playback }: { playback: Playback }) {
  const index = playback.index.value;
  const playing = playback.playing.value;
  const speed = `${formatNumber(playback.speed.value)}×`;
  const toggle = () => (playback.playing.peek() ? playback.pause() : playback.play());
  const step = (by: number) => playback.seek(playback.index.peek() + by);

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const target = event.target as Element;
      const modified = event.altKey || event.ctrlKey || event.metaKey;
      if (!shortcuts.peek() || modified || target.closest("input, select, dialog")) return;
      if (event.key === "ArrowLeft") step(-1);
      else if (event.key === "ArrowRight") step(1);
      else if (event.key === " " && !target.closest("button, a, summary")) toggle();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [playback]);

  function nextSpeed(): void {
    playback.speed.value = SPEEDS[(SPEEDS.indexOf(playback.speed.value) + 1) % SPEEDS.length] ?? 1;
  }

  return (
    <div class="replay-controls" dir="ltr">
      <input
        type="range"
        aria-label={t("scrub")}
        aria-valuetext={t("step", { step: index, steps: playback.last })}
        min={0}
        max={playback.last}
        value={index}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
      />
      <span class="replay-count" aria-hidden="true">
        {index} / {playback.last}
      </span>
      <IconButton icon="back" label={t("previous")} onClick={() => step(-1)} />
      <IconButton
        kind="primary"
        icon={playing ? "pause" : "play"}
        label={t(playing ? "pause" : "play")}
        onClick={toggle}
      />
      <IconButton icon="next" label={t("next")} onClick={() => step(1)} />
      <Button kind="quiet" class="replay-speed" label={t("speed", { speed })} onClick={nextSpeed}>
        {speed}
      </Button>
    </div>
  );
}
