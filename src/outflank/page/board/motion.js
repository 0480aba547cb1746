/** A disc drops, and those that it outflanks turn over in a wave that spreads from it. */

import { placeOf } from "./squares.js";

const DROP_MS = 140;
const RING_MS = 75;
const FLIP_MS = 340;

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {HTMLElement} disc */
export function drop(disc) {
  const frames = { scale: [1.22, 1], opacity: [0.3, 1] };
  disc.animate(frames, { duration: DROP_MS, easing: "ease-out" });
  return DROP_MS;
}

/**
 * Turn a disc away from the one placed, and return when it will have landed.
 * @param {HTMLElement} disc
 * @param {string} square
 * @param {string} origin
 */
export function flip(disc, square, origin) {
  const [[column, row], [fromColumn, fromRow]] = [placeOf(square), placeOf(origin)];
  const [across, down] = [column - fromColumn, row - fromRow];
  const delay = RING_MS * Math.max(Math.abs(across), Math.abs(down));
  /** @type {(degrees: number, lift: number) => string} */
  const pose = (degrees, lift) =>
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
  return delay + FLIP_MS;
}

/** @param {HTMLElement} disc */
export function still(disc) {
  disc.style.removeProperty("--edge-on");
  for (const animation of disc.getAnimations({ subtree: true })) animation.finish();
}

/**
 * Show briefly that a square was refused.
 * @param {HTMLElement} cell
 */
export function refuse(cell) {
  cell.animate({ backgroundColor: ["rgb(20 10 0 / 45%)", "transparent"] }, 600);
}
