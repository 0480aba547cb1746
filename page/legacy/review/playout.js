/** One of the engine's lines, played out on the board and then free to step through. */

import { colorAt } from "../../board/squares";
import { colorName, labels } from "../../shell/words";
import { aftermath, lit, narrate } from "../coach/frames.js";
import { actions, disc, refill } from "../coach/parts.js";
import { announce, h, sleep } from "../shell/dom.js";

/**
 * @typedef {object} Showing
 * @property {import("../shell/board.js").Board} board
 * @property {HTMLElement} comment
 * @property {import("../coach/frames.js").Frame[]} frames
 * @property {string} title
 * @property {string} text
 * @property {number} point The frame that the text speaks of.
 * @property {readonly string[]} squares To light there.
 * @property {readonly import("../../board/arrows").Arrow[]} arrows The moves that carry the idea out.
 * @property {HTMLElement} exit
 * @property {AbortSignal} signal
 */

const MOVE_MS = 900;
// How far to play by itself when the text speaks of no later move.
const USUAL_LENGTH = 6;

export class Playout {
  #at = 0;
  #playing = true;
  #note = h("p", { class: "muted small-print" });
  #chips;
  #showing;

  /** @param {Showing} showing */
  constructor(showing) {
    const { comment, frames, title, text, exit } = showing;
    this.#showing = showing;
    this.#chips = frames.slice(1).map(({ move, color }, index) => {
      const onclick = () => this.step(index + 1 - this.#at);
      const attributes = {
        type: "button",
        tabindex: -1,
        "aria-label": labels(move, colorName(color)),
      };
      return h("button", { ...attributes, onclick }, color && disc(color), move);
    });
    const line = h("div", { class: "chips" }, ...this.#chips);
    comment.dataset.tone = "";
    refill(comment, h("h2", {}, title), h("p", {}, text), line, this.#note, actions(exit));
    exit.focus({ preventScroll: true });
    this.#play();
  }

  /** @param {number} by */
  step(by) {
    this.#playing = false;
    this.#show(Math.max(0, Math.min(this.#chips.length, this.#at + by)));
  }

  async #play() {
    const { point, squares, arrows, signal } = this.#showing;
    const end = Math.min(this.#chips.length, point > 1 ? point : USUAL_LENGTH);
    // A reason about the first board is left up for long enough to be seen.
    this.#show(0);
    if (!point && arrows.length + squares.length) await sleep(2 * MOVE_MS);
    while (this.#playing && !signal.aborted && this.#at < end) {
      this.#show(this.#at + 1);
      await sleep(MOVE_MS);
    }
  }

  /** @param {number} at */
  #show(at) {
    const { board, frames, point, squares } = this.#showing;
    const { position, move } = frames[at];
    this.#at = at;
    // An arrow is drawn while its move is there to be played.
    const arrows = this.#showing.arrows.filter(
      ([start, end, side]) =>
        (at === 0 ? !point : position.turn === side && end in position.moves) &&
        colorAt(position, start) === side,
    );
    const marks = lit(at === point ? squares : []);
    board.show({ position, last: move, readOnly: true, marks, arrows });
    for (const [index, chip] of this.#chips.entries()) {
      if (index + 1 === at) chip.setAttribute("aria-current", "step");
      else chip.removeAttribute("aria-current");
    }
    this.#note.textContent = aftermath(frames[at]);
    announce(narrate(frames[at]));
  }
}
