import { Icon } from "../ui";
import { describe, ownTerms } from "./terms";
import { t } from "./text";

/** Says what a challenge will offer, and leads to the form that changes it. */
export function OwnTerms() {
  const terms = ownTerms();
  return (
    <a class="own-terms" href={`#/friends/rules/${terms.game}`}>
      <span class="person-words">
        <span class="soft small">{t("your_rules")}</span>
        <strong>{describe(terms)}</strong>
      </span>
      <Icon name="edit" />
    </a>
  );
}
