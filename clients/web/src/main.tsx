import "@fontsource/young-serif/latin-400.css";
import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import { render } from "preact";
import { App } from "./app/App";
import { dressDocument } from "./app/document";
import { dropStrayTaps } from "./app/doubleTaps";
import { surviveTranslators } from "./app/translators";
import { textsLoaded } from "./i18n";

/** A feature's `startup.ts` exports `start()`, for work that the first screen must not wait for. */
function startFeatures(): void {
  for (const load of Object.values(import.meta.glob<{ start: () => void }>("./*/startup.ts"))) {
    load().then((feature) => feature.start(), console.warn);
  }
}

dressDocument();
dropStrayTaps();
surviveTranslators(document.body);
textsLoaded().then(() => {
  render(<App />, document.getElementById("app") as HTMLElement);
  if (document.readyState === "complete") startFeatures();
  else addEventListener("load", startFeatures);
});
