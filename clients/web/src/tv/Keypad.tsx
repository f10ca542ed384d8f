import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { navigate, type ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { range } from "../boards/plane";
import { CODE_LENGTH, roomCode } from "../home/code";
import { Button, useTitle } from "../ui";
import { lastRoom } from "./lastRoom";
import { useArrows } from "./remote";
import { t } from "./text";
import "./tv.css";

/** Every character that a room's code can have. */
const KEYS = [..."ACDEFHJKMNPRTWXY34679"];

/** Takes a room's code from a remote, a keyboard or a finger. `?unknown=CODE` is one that led nowhere. */
export default function Keypad({ query }: ScreenProps) {
  const unknown = roomCode(query.get("unknown") ?? "");
  const [typed, setTyped] = useState(unknown ?? "");
  const [stray, setStray] = useState("");
  const area = useRef<HTMLDivElement>(null);
  useTitle(t("title"));
  useArrows(area);

  function type(key: string): void {
    setStray(KEYS.includes(key) ? "" : key);
    if (!KEYS.includes(key)) return;
    const code = typed.length < CODE_LENGTH ? typed + key : key;
    setTyped(code);
    if (code.length === CODE_LENGTH) navigate(`/tv/${code}`);
  }

  function erase(): void {
    setStray("");
    setTyped(typed.slice(0, -1));
  }

  useLayoutEffect(() => {
    function press({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
      if (key === "Backspace") erase();
      else if (/^[a-z0-9]$/i.test(key) && !(ctrlKey || metaKey || altKey)) type(key.toUpperCase());
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const failure = stray ? t("stray", { key: stray }) : typed === unknown ? t("unknown") : "";
  return (
    <div ref={area} class="tv tv-keypad baize">
      <h1>{t("title")}</h1>
      <p class={failure ? "tv-trouble" : undefined} role="status">
        {failure || t("type_code")}
      </p>
      <p class="tv-typed" dir="ltr" translate={false} role="status">
        {range(CODE_LENGTH).map((place) => (
          <b key={place} class={place === typed.length ? "next" : undefined}>
            {typed[place]}
          </b>
        ))}
      </p>
      <div class="tv-keys" dir="ltr" translate={false}>
        {KEYS.map((key) => (
          <Button key={key} onClick={() => type(key)}>
            {key}
          </Button>
        ))}
      </div>
      <div class="tv-ways">
        <Button icon="back" onClick={erase}>
          {t("erase")}
        </Button>
        {lastRoom.value && (
          <Button icon="repeat" href={`#/tv/${lastRoom.value}`}>
            {t("again", { code: lastRoom.value })}
          </Button>
        )}
        <Button icon="home" href="#/">
          {common("home")}
        </Button>
      </div>
    </div>
  );
}
