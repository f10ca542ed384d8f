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

function startFeatures(): void {
  import("./features").then((features) => features.startFeatures(), console.warn);
}

dressDocument();
dropStrayTaps();
surviveTranslators(document.body);
textsLoaded().then(() => {
  render(<App />, document.getElementById("app") as HTMLElement);
  if (document.readyState === "complete") startFeatures();
  else addEventListener("load", startFeatures);
});
