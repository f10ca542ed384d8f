import type { ScreenProps } from "../app/router";
import { formatNumber } from "../i18n";
import { t } from "../safety/text";
import { Page } from "../ui";
import { SanctionDialog } from "./Sanctions";
import type { Section } from "./section";
import "../safety/safety.css";
import "./console.css";

const SECTIONS = Object.values(
  import.meta.glob<Section[]>("../*/console.ts", { eager: true, import: "sections" }),
)
  .flat()
  .sort((one, other) => one.order - other.order);

export function Sections({ params, query }: ScreenProps) {
  const shown = SECTIONS.find(({ name }) => name === params.section) ?? (SECTIONS[0] as Section);
  return (
    <Page title={t("console")} wide>
      <nav class="segments console-tabs" aria-label={t("console")}>
        {SECTIONS.map((section) => {
          const count = section.count?.();
          return (
            <a
              key={section.name}
              class={section === shown ? "segment chosen" : "segment"}
              href={`#/console/${section.name}`}
              aria-current={section === shown ? "page" : undefined}
            >
              {section.title()}
              {count ? <span class="count">{formatNumber(count)}</span> : null}
            </a>
          );
        })}
      </nav>
      <shown.View query={query} />
      <SanctionDialog />
    </Page>
  );
}
