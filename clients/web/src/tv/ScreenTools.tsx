import { sound } from "../app/settings";
import { t as tableText } from "../table/text";
import { IconButton } from "../ui";
import { t } from "./text";

function fillScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(console.warn);
}

/** Full screen and sound. */
export function ScreenTools() {
  return (
    <>
      {document.fullscreenEnabled && (
        <IconButton icon="screen" label={t("full_screen")} onClick={fillScreen} />
      )}
      <IconButton
        icon={sound.value ? "sound" : "mute"}
        label={tableText(sound.value ? "mute" : "unmute")}
        onClick={() => {
          sound.value = !sound.value;
        }}
      />
    </>
  );
}
