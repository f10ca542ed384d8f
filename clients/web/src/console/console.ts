import { standing } from "../safety/standing";
import { Inbox } from "./Inbox";
import { Log } from "./Log";
import { Matches } from "./Matches";
import { Overview } from "./Overview";
import { Players } from "./Players";
import type { Section } from "./section";
import { t } from "./text";

export const sections: Section[] = [
  { name: "overview", order: 10, title: () => t("overview"), View: Overview },
  {
    name: "reports",
    order: 20,
    title: () => t("reports"),
    View: Inbox,
    count: () => standing.value?.open_reports ?? 0,
  },
  { name: "players", order: 30, title: () => t("players"), View: Players },
  { name: "matches", order: 40, title: () => t("matches"), View: Matches },
  { name: "log", order: 50, title: () => t("log"), View: Log },
];
