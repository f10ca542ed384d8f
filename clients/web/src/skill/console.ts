import type { Section } from "../console/section";
import { Agreement } from "./Agreement";
import { t } from "./text";

export const sections: Section[] = [
  { name: "agreement", order: 45, title: () => t("agreement"), View: Agreement },
];
