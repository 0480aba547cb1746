/** Arrows over a board. They repeat what the coach's words say, so screen readers skip them. */

import { svg } from "./elements";

export type Arrow = [start: string, end: string, side: string];

// In squares. An arrow stops short of the middle, so that two can meet on one square.
const [SHAFT, HEAD, HEAD_LENGTH, SHORT] = [0.055, 0.19, 0.3, 0.08];

/**
 * Return a layer of arrows, each in the colour of the side that moves.
 * @param squares The board's squares as they are laid out, row by row.
 */
export function arrowLayer(arrows: Arrow[], squares: string[]) {
  const size = Math.sqrt(squares.length);
  const middle = (square: string) => {
    const at = squares.indexOf(square);
    return [(at % size) + 0.5, Math.floor(at / size) + 0.5];
  };
  const shapes = arrows.map(([start, end, side]) => {
    const [[x, y], [toX, toY]] = [middle(start), middle(end)];
    const tip = Math.hypot(toX - x, toY - y) - SHORT;
    const neck = tip - HEAD_LENGTH;
    const half = [`0,${SHAFT}`, `${neck},${SHAFT}`, `${neck},${HEAD}`];
    const mirrored = half.map((point) => point.replace(",", ",-")).reverse();
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    return svg("polygon", {
      class: side,
      points: [...half, `${tip},0`, ...mirrored].join(" "),
      transform: `translate(${x} ${y}) rotate(${degrees})`,
    });
  });
  const attributes = { class: "arrows", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" };
  return svg("svg", attributes, ...shapes);
}
