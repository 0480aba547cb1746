/** The quiet knock of a disc on felt, and the tune of a win, made on the spot. */

import { isOn } from "../shell/settings";

const FANFARE = [523.25, 659.25, 783.99, 1046.5]; // C, E, G and C, in hertz

let audio: AudioContext | undefined;

/** Knock once for a disc placed, and tick as each ring of discs lands, in milliseconds from now. */
export function playMoveSound(flipTimes: number[]) {
  knock(0, 330, 0.16);
  for (const time of new Set(flipTimes)) knock(time / 1000, 620, 0.025);
}

/** Tick for a disc that is counted, higher as the share of them rises to 1. */
export function playCountSound(share: number) {
  knock(0, 500 + 500 * share, 0.03);
}

export function playWinSound() {
  for (const [index, pitch] of FANFARE.entries()) play(index * 0.11, 0.7, pitch, pitch, 0.09);
}

function knock(delay: number, pitch: number, volume: number) {
  play(delay, 0.07, pitch, pitch / 2.5, volume);
}

/** Play a fading tone, whose pitch may slide. Times are in seconds. */
function play(delay: number, length: number, pitch: number, endPitch: number, volume: number) {
  // Browsers allow no sound before the first click or key.
  if (!isOn("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle" });
  const fade = new GainNode(audio, { gain: 0 });
  tone.frequency.setValueAtTime(pitch, start);
  tone.frequency.exponentialRampToValueAtTime(endPitch, start + length);
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.002);
  fade.gain.exponentialRampToValueAtTime(0.0005, start + length);
  tone.connect(fade).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length + 0.01);
}
