/** On the small boards: the proven outcome as you play, and afterwards where it was let go. */

import { messageOf } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { isOn } from "../shell/settings.js";

/** @typedef {{text: string, step: number | null, better: string | null}} Proof */

export class ProofLine {
  element = h("div", { class: "proof" });
  #asking = new AbortController();
  #onShow;

  /** @param {(step: number, better: string | null) => void} onShow */
  constructor(onShow) {
    this.#onShow = onShow;
  }

  /** @param {import("./table.js").Table} table */
  async update(table) {
    const { game } = table;
    this.#asking.abort();
    this.#asking = new AbortController();
    const signal = AbortSignal.any([this.#asking.signal, table.signal]);
    this.element.hidden = game.start.size === 8 || !(game.result || isOn("show_outcome"));
    if (this.element.hidden) return;
    // Most proofs come at once, and a flicker between them would only distract.
    const working = h("p", { class: "muted" }, "Working out the proof…");
    const slow = setTimeout(() => signal.aborted || fill(this.element, working), 150);
    try {
      /** @type {Proof} */
      const { text, step, better } = await table.ask("proof", {}, signal);
      clearTimeout(slow);
      const show = step !== null && button("Show me", () => this.#onShow(step, better), "small");
      fill(this.element, h("p", {}, text), show);
      if (!game.computer_to_move) announce(text);
    } catch (error) {
      // While the computer moves the game may be ahead of the page; the next update will tell.
      if (signal.aborted || game.computer_to_move) return;
      clearTimeout(slow);
      fill(this.element, messageOf(error));
    }
  }
}
