/** The board by keyboard: arrows and Enter, or typing a square's name. */

import { isPlainKey } from "../shell/keys";
import { dropNextEnter } from "../shell/repeats";
import { COLUMNS, placeOf, squareAt } from "./squares";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-8, 0],
  End: [8, 0],
};

interface Keyed {
  size: () => number;
  turned: () => boolean;
  squareOf: (target: EventTarget | null) => string | undefined;
  focus: (square: string) => void;
  choose: (square: string, typed: boolean) => void;
  showTyped: (column: string) => void;
}

/** Return a keydown listener for a board. */
export function boardKeys({ size, turned, squareOf, focus, choose, showTyped }: Keyed) {
  let column = "";

  return (event: KeyboardEvent) => {
    if (!isPlainKey(event) || event.key === "Shift") return;
    const key = event.key.toLowerCase();
    const here = squareOf(event.target);
    const typed = column && /^\d$/.test(key) ? column + key : null;
    column = key.length === 1 && COLUMNS.includes(key) ? key : "";
    showTyped(column);
    if (typed) {
      dropNextEnter(event);
      focus(typed);
      choose(typed, true);
    } else if (here && event.key in STEPS) {
      const [x, y] = placeOf(here).map((at, axis) =>
        Math.max(0, Math.min(size() - 1, at + STEPS[event.key][axis] * (turned() ? -1 : 1))),
      );
      focus(squareAt(x, y));
    } else if (here && (key === "enter" || key === " ")) {
      choose(here, false);
    } else if (!column) {
      return;
    }
    event.preventDefault();
  };
}
