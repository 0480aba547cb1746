/** Who leads through a game. It is a slider too: by pointer, by keys and by screen reader. */

import { t } from "../../shell/words";
import { fill, h, svg } from "../shell/dom.js";

const SMALLEST_SCALE = 12;

export class Graph {
  element;
  #plot = h("div", { class: "plot" });
  #cursor = h("div", { class: "cursor" });
  #length;

  /**
   * @param {number} length The number of moves.
   * @param {(at: number) => void} onChoose
   */
  constructor(length, onChoose) {
    this.#length = length;
    /** @param {PointerEvent} event */
    const point = (event) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      const at = Math.max(
        0,
        Math.min(length, Math.round(((event.clientX - left) / width) * length)),
      );
      if (String(at) !== this.element.getAttribute("aria-valuenow")) onChoose(at);
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const by = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 }[event.key];
      if (!by) return;
      event.preventDefault();
      onChoose(Number(this.element.getAttribute("aria-valuenow")) + by);
    };
    const attributes = {
      class: "graph",
      role: "slider",
      tabindex: 0,
      "aria-label": t("review.graph"),
      "aria-valuemin": 0,
      "aria-valuemax": length,
      onkeydown,
      onpointerdown: point,
      onpointermove: (/** @type {PointerEvent} */ event) => event.buttons === 1 && point(event),
    };
    this.element = h("div", attributes, this.#plot, this.#cursor);
  }

  /**
   * @param {import("./judged-game.js").JudgedGame} game
   * @param {readonly number[]} moments
   * @param {boolean} inDiscs Whether to draw the margin in discs, and not the chance to win.
   */
  draw({ judgements, chances }, moments, inDiscs) {
    const scores = judgements.map((each) => each.black_score);
    const scale = Math.max(SMALLEST_SCALE, ...scores.map(Math.abs));
    // A lead of a few discs matters more than the same few in a rout, so large ones are squeezed.
    const leads = inDiscs
      ? scores.map((score) => Math.asinh(score / 6) / Math.asinh(scale / 6))
      : chances.map((chance) => chance / 50 - 1);
    const y = (/** @type {number} */ lead) => 50 - 44 * lead;
    const x = (/** @type {number} */ at) => (100 * at) / this.#length;
    const points = [0, ...leads].map((lead, at) => `${x(at)},${y(lead)}`).join(" ");
    const end = x(leads.length);
    const picture = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("polygon", { class: "white", points: `0,0 ${points} ${end},0` }),
      svg("polygon", { class: "black", points: `0,100 ${points} ${end},100` }),
      svg("line", { class: "level", x1: 0, x2: 100, y1: 50, y2: 50 }),
    );
    const dots = moments.map((index) => placed("dot", x(index + 1), y(leads[index])));
    const proven = judgements.findLastIndex((each) => !each.exact) + 1;
    const from = x(proven && proven + 1);
    const kind = from > 85 ? "proven late" : "proven";
    const divide = inDiscs && proven < scores.length && placed(kind, from, 0);
    if (divide) divide.dataset.label = from > 85 ? t("review.estimated") : t("review.proven");
    fill(this.#plot, picture, divide, ...dots);
  }

  /**
   * @param {number} at
   * @param {string} words
   */
  point(at, words) {
    this.#cursor.style.left = `${(100 * at) / this.#length}%`;
    this.element.setAttribute("aria-valuenow", String(at));
    this.element.setAttribute("aria-valuetext", words);
  }
}

/**
 * @param {string} kind
 * @param {number} left
 * @param {number} top
 */
function placed(kind, left, top) {
  const element = h("span", { class: kind });
  Object.assign(element.style, { left: `${left}%`, top: `${top}%` });
  return element;
}
