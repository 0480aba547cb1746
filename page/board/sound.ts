/** The quiet knock of a disc on felt, made on the spot. */

import { isOn } from "../shell/settings";

let audio: AudioContext | undefined;

/**
 * Knock once for a disc placed, and tick for each ring of discs that it turns.
 * @param flipTimes In milliseconds from now.
 */
export function playMoveSound(flipTimes: number[]) {
  // Browsers allow no sound before the first click or key.
  if (!isOn("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  knock(audio, 0, 330, 0.16);
  for (const time of new Set(flipTimes)) knock(audio, time / 1000, 620, 0.025);
}

function knock(context: AudioContext, delay: number, pitch: number, volume: number) {
  const start = context.currentTime + delay;
  const tone = new OscillatorNode(context, { type: "triangle" });
  const fade = new GainNode(context, { gain: 0 });
  tone.frequency.setValueAtTime(pitch, start);
  tone.frequency.exponentialRampToValueAtTime(pitch / 2.5, start + 0.06);
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.002);
  fade.gain.exponentialRampToValueAtTime(0.0005, start + 0.07);
  tone.connect(fade).connect(context.destination);
  tone.start(start);
  tone.stop(start + 0.08);
}
