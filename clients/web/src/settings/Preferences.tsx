import type { Signal } from "@preact/signals";
import * as settings from "../app/settings";
import { LANGUAGE_CODES, LANGUAGES, language } from "../i18n";
import { Choice, Switch } from "../ui";
import { t } from "./text";

function bound<T>(setting: Signal<T>) {
  return {
    value: setting.value,
    onChange(value: T) {
      setting.value = value;
    },
  };
}

export function LookPreferences() {
  return (
    <>
      <Choice
        label={t("language")}
        hint={language.value === "en" ? undefined : t("machine_translated")}
        values={LANGUAGE_CODES}
        name={(code) => <span lang={code}>{LANGUAGES[code]}</span>}
        {...bound(language)}
      />
      <Choice
        label={t("theme")}
        values={settings.THEMES}
        name={(theme) => t(`theme.${theme}`)}
        {...bound(settings.theme)}
      />
    </>
  );
}

export function PlayPreferences() {
  return (
    <>
      <Choice
        label={t("speed")}
        hint={settings.reducedMotion.value ? t("speed.reduced") : undefined}
        values={settings.SPEEDS}
        name={(speed) => t(`speed.${speed}`)}
        {...bound(settings.speed)}
      />
      <Switch label={t("sound")} {...bound(settings.sound)} />
      {"vibrate" in navigator && <Switch label={t("vibration")} {...bound(settings.vibration)} />}
      <Switch label={t("emotes")} hint={t("emotes.hint")} {...bound(settings.showEmotes)} />
      <Switch label={t("shortcuts")} hint={t("shortcuts.hint")} {...bound(settings.shortcuts)} />
    </>
  );
}
