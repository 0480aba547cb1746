/** On the small boards: the proven outcome as you play, and afterwards where it was let go. */

import { call, messageOf } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { isOn } from "../shell/settings.js";
import { anySignal } from "../shell/signals.js";
import { t } from "../shell/words.js";

export class ProofLine {
  element = h("div", { class: "proof" });
  #asking = new AbortController();
  #onShow;

  /** @param {(step: number, better: string | null) => void} onShow */
  constructor(onShow) {
    this.#onShow = onShow;
  }

  /** @param {import("./client.js").GameClient} client */
  async update(client) {
    const { game } = client;
    this.#asking.abort();
    this.#asking = new AbortController();
    const signal = anySignal(this.#asking.signal, client.signal);
    this.element.hidden = game.start.size === 8 || !(game.result || isOn("show_outcome"));
    if (this.element.hidden) return;
    // Most proofs come at once, and a flicker between them would only distract.
    const working = h("p", { class: "muted" }, t("play.proof.working"));
    const slow = setTimeout(() => signal.aborted || fill(this.element, working), 150);
    try {
      const { text, step, better } = await call("POST /games/{game_id}/proof", client.seen, signal);
      clearTimeout(slow);
      const show =
        step !== null && button(t("play.proof.show"), () => this.#onShow(step, better), "small");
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
