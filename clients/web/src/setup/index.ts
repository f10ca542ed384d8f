export { lastSetup, plainSetup, setupQuery, withQuery } from "./choices";
export { OptionsForm } from "./OptionsForm";
export { RulesSummary } from "./RulesSummary";
export { SetupPage } from "./SetupPage";
export { UsualLength } from "./UsualLength";
