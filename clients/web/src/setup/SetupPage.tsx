import type { ComponentChildren } from "preact";
import { t } from "../app/text";
import { MiniBoard } from "../boards/MiniBoard";
import type { Setup } from "../protocol";
import { Page } from "../ui";
import { type Way, Ways } from "./Ways";
import "./setup.css";

interface SetupPageProps {
  setup: Setup;
  way: Way;
  children: ComponentChildren;
}

/** The frame that a game's setup screens share: the board as chosen, beside the form. */
export function SetupPage({ setup, way, children }: SetupPageProps) {
  return (
    <Page title={t(`game.${setup.game}`)} wide>
      <div class="setup">
        <div class="setup-preview baize">
          <MiniBoard setup={setup} />
        </div>
        <div class="stack">
          <Ways game={setup.game} current={way} />
          <div class="card stack">{children}</div>
        </div>
      </div>
    </Page>
  );
}
