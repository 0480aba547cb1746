/** A disc drops, and those that it outflanks turn over in a wave that spreads from it. */

import { sleep } from "../shell/time";
import { placeOf } from "./squares";

const DROP_MS = 140;
const RING_MS = 75;
const FLIP_MS = 340;

let stillAt = 0;

/** Wait until the discs have stopped moving, and then a little longer. */
export async function settled(pause = 0, signal?: AbortSignal) {
  await sleep(0); // A move that has only just been made is not drawn yet.
  await sleep(Math.max(0, stillAt - performance.now()) + pause, signal);
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function drop(disc: HTMLElement) {
  const frames = { scale: [1.22, 1], opacity: [0.3, 1] };
  disc.animate(frames, { duration: DROP_MS, easing: "ease-out" });
  return landsIn(DROP_MS);
}

/** Turn a disc away from the one placed, and return when it will have landed. */
export function flip(disc: HTMLElement, square: string, origin: string) {
  const [[column, row], [fromColumn, fromRow]] = [placeOf(square), placeOf(origin)];
  const [across, down] = [column - fromColumn, row - fromRow];
  const delay = RING_MS * Math.max(Math.abs(across), Math.abs(down));
  const pose: (degrees: number, lift: number) => string = (degrees, lift) =>
    `perspective(300px) scale(${lift}) rotate3d(${-down}, ${across}, 0, ${degrees}deg)`;
  // The colour changes at the moment when the disc is edge on.
  disc.style.setProperty("--edge-on", `${delay + FLIP_MS / 2}ms`);
  disc.animate(
    [
      { transform: pose(0, 1), easing: "ease-in" },
      { transform: pose(88, 1.16), offset: 0.5 },
      { transform: pose(-88, 1.16), offset: 0.5, easing: "ease-out" },
      { transform: pose(0, 1) },
    ],
    { duration: FLIP_MS, delay },
  );
  return landsIn(delay + FLIP_MS);
}

function landsIn(milliseconds: number) {
  stillAt = Math.max(stillAt, performance.now() + milliseconds);
  return milliseconds;
}

export function still(disc: HTMLElement) {
  disc.style.removeProperty("--edge-on");
  for (const animation of disc.getAnimations({ subtree: true })) animation.finish();
}

/** Show briefly that a square was refused. */
export function refuse(cell: HTMLElement) {
  cell.animate({ backgroundColor: ["rgb(20 10 0 / 45%)", "transparent"] }, 600);
}
