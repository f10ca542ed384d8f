export { plainSetup, setupQuery, withQuery } from "./choices";
export { OptionsForm } from "./OptionsForm";
export { RulesSummary } from "./RulesSummary";
export { SetupPage } from "./SetupPage";
export { StartBar } from "./StartBar";
export { UsualLength } from "./UsualLength";
export { useSetup } from "./useSetup";
