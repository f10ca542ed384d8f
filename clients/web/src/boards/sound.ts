/** Every sound is synthesised, so there is nothing to download. */

import { sound, vibration } from "../app/settings";

/** Start and length in seconds, then the pitch in hertz and the pitch that it glides to. */
type Note = [start: number, length: number, pitch: number, glide?: number];

interface Cue {
  wave: OscillatorType;
  volume: number;
  notes: Note[];
  buzz?: number[];
}

const tune = (gap: number, length: number, pitches: number[]): Note[] =>
  pitches.map((pitch, index) => [index * gap, length, pitch]);

const CUES = {
  rattle: {
    wave: "square",
    volume: 0.05,
    notes: [0, 0.05, 0.11, 0.19, 0.29].map((start, index): Note => [start, 0.03, 900 - index * 90, 180]),
    buzz: [12],
  },
  hop: { wave: "sine", volume: 0.2, notes: [[0, 0.08, 520, 330]] },
  ladder: {
    wave: "triangle",
    volume: 0.2,
    notes: tune(0.09, 0.2, [392, 440, 523, 587, 659, 784]),
    buzz: [15, 60, 15],
  },
  snake: { wave: "sawtooth", volume: 0.05, notes: [[0, 0.8, 740, 110]], buzz: [140] },
  capture: {
    wave: "triangle",
    volume: 0.35,
    notes: [
      [0, 0.16, 200, 50],
      [0.08, 0.42, 990, 240],
    ],
    buzz: [60, 40, 90],
  },
  stuck: { wave: "triangle", volume: 0.14, notes: tune(0.12, 0.15, [262, 220]) },
  home: {
    wave: "triangle",
    volume: 0.2,
    notes: tune(0.08, 0.35, [659, 784, 1047, 1319]),
    buzz: [20, 50, 20],
  },
  win: {
    wave: "triangle",
    volume: 0.2,
    notes: [...tune(0.13, 0.2, [523, 659, 784, 659]), [0.55, 0.9, 1047], [0.55, 0.9, 784], [0.55, 0.9, 659]],
    buzz: [50, 60, 50, 60, 160],
  },
  turn: { wave: "sine", volume: 0.18, notes: tune(0.11, 0.3, [659, 880]), buzz: [35] },
  tick: { wave: "sine", volume: 0.14, notes: [[0, 0.05, 1150]] },
  emote: { wave: "sine", volume: 0.14, notes: [[0, 0.12, 480, 920]] },
  coin: { wave: "triangle", volume: 0.18, notes: tune(0.08, 0.35, [1175, 1568]) },
} satisfies Record<string, Cue>;

export type CueName = keyof typeof CUES;

let audio: AudioContext | undefined;

/** Browsers allow sound and vibration only after the person has touched the page. */
function allowed(): boolean {
  return navigator.userActivation?.hasBeenActive ?? true;
}

function wake(): void {
  if (!sound.peek() || !allowed() || typeof AudioContext === "undefined") return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

// Safari starts audio only from inside a gesture.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { passive: true });

interface Playing {
  /** Seconds from now. */
  delay?: number;
  /** Multiplies every pitch. */
  pitch?: number;
  /** Whether this happens to the person holding the device. */
  felt?: boolean;
}

export function cue(name: CueName, { delay = 0, pitch = 1, felt = true }: Playing = {}): void {
  const { wave, volume, notes, buzz }: Cue = CUES[name];
  if (buzz && felt && vibration.peek() && allowed()) navigator.vibrate?.(buzz);
  wake();
  // Notes given to a sleeping context would all sound together when it woke.
  if (!sound.peek() || audio?.state !== "running") return;
  for (const [start, length, from, to = from] of notes) {
    const begin = audio.currentTime + delay + start;
    const voice = new OscillatorNode(audio, { type: wave });
    const level = new GainNode(audio, { gain: 0 });
    voice.frequency
      .setValueAtTime(from * pitch, begin)
      .exponentialRampToValueAtTime(to * pitch, begin + length);
    level.gain
      .setValueAtTime(0, begin)
      .linearRampToValueAtTime(volume, begin + 0.006)
      .exponentialRampToValueAtTime(0.001, begin + length);
    voice.connect(level).connect(audio.destination);
    voice.start(begin);
    voice.stop(begin + length);
  }
}
