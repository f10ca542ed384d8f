import type { Section } from "../console/section";
import { Controls } from "./Controls";
import { t } from "./text";

export const sections: Section[] = [{ name: "site", order: 45, title: () => t("site"), View: Controls }];
