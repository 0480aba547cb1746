/** The moves so far. Choosing one shows the board as it was, and changes nothing. */

import { colorName, labels, t } from "../../shell/words";
import { fill, h } from "../shell/dom.js";

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -2, ArrowDown: 2, Home: -200, End: 200 };

export class MoveList {
  element = h("div", { class: "moves", role: "group", "aria-label": t("play.moves") });
  #shown = 0;
  #onChoose;

  /** @param {(count: number) => void} onChoose Called with the number of steps to show. */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.element.addEventListener("keydown", (event) => {
      if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      onChoose(this.#shown + KEYS[event.key]);
    });
  }

  /**
   * @param {import("./game.js").Step[]} steps
   * @param {number} shown How many of them are on the board.
   */
  show(steps, shown) {
    const focused = this.element.contains(document.activeElement);
    this.#shown = shown;
    let number = 0;
    const buttons = steps.map(({ move, color }, index) => {
      const placed = move !== "pass";
      if (placed) number += 1;
      const attributes = {
        type: "button",
        class: `move ${placed ? "" : "pass"}`,
        "data-color": color,
        "aria-label": labels(placed ? `${number} ${move}` : t("play.pass"), colorName(color)),
        "aria-current": index + 1 === shown && "step",
        tabindex: index + 1 === Math.max(shown, 1) ? 0 : -1,
        onclick: () => this.#onChoose(index + 1),
      };
      const label = h("span", { class: "number" }, placed && `${number} `);
      return h(
        "button",
        attributes,
        label,
        h("span", { class: `disc ${color}` }),
        placed ? move : t("play.pass"),
      );
    });
    const empty = h("p", { class: "muted" }, t("play.no_moves"));
    fill(this.element, buttons.length ? h("div", {}, ...buttons) : empty);
    const current = buttons[Math.max(shown, 1) - 1];
    if (!current) return;
    if (focused) current.focus({ preventScroll: true });
    // Only the list scrolls: scrollIntoView would move the page, and the board with it.
    const { scrollTop, clientHeight } = this.element;
    const lowest = current.offsetTop + current.offsetHeight + 6 - clientHeight;
    this.element.scrollTop = Math.min(Math.max(scrollTop, lowest), current.offsetTop - 6);
  }
}
