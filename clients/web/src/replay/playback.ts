/** Where a replay stands, and the stage that shows it. */

import { signal } from "@preact/signals";
import { Stage } from "../boards";
import type { Outcome } from "../boards/stage";
import type { Step } from "./review";

export const SPEEDS = [0.5, 1, 2, 4];
/** The least time that a step is on screen at normal speed, which is all it gets when motion is off. */
const STEP_MS = 700;

export class Playback {
  readonly stage = new Stage<Outcome>();
  readonly index = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  readonly last: number;
  /** Grows with each play and pause, so that an earlier run knows to end. */
  private run = 0;

  constructor(private readonly steps: Step[]) {
    this.last = steps.length - 1;
    this.show(0, false);
  }

  /** One step forward is acted out; anything else is a jump. */
  seek(index: number): void {
    this.pause();
    const within = Math.max(0, Math.min(this.last, index));
    if (within !== this.index.peek()) this.show(within, within === this.index.peek() + 1);
  }

  async play(): Promise<void> {
    const run = ++this.run;
    this.playing.value = true;
    if (this.index.peek() === this.last) this.show(0, false);
    while (run === this.run && this.index.peek() < this.last) {
      this.show(this.index.peek() + 1, true);
      const shownLongEnough = new Promise((resolve) => setTimeout(resolve, STEP_MS / this.speed.peek()));
      await Promise.all([this.stage.idle(), shownLongEnough]);
    }
    if (run === this.run) this.pause();
  }

  pause(): void {
    this.run += 1;
    this.playing.value = false;
    this.stage.finish();
  }

  private show(index: number, acted: boolean): void {
    const { positions, turn, events } = this.steps[index] as Step;
    this.stage.speed = this.speed.peek();
    this.stage.show(
      { positions, turn: turn && { ...turn, id: index, deadline: null } },
      acted ? events : null,
    );
    this.index.value = index;
  }
}
