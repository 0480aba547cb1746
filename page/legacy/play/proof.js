/** On the small boards: the proven outcome as you play, and afterwards where it was let go. */

import { call, messageOf } from "../../shell/api";
import { isOn } from "../../shell/settings";
import { t } from "../../shell/words";
import { refill } from "../coach/parts.js";
import { button } from "../shell/controls.js";
import { announce, h } from "../shell/dom.js";
import { anySignal, renewable } from "../shell/signals.js";

// Most proofs come sooner, and a line that flashed between them would only distract.
const SLOW_MS = 150;

export class ProofLine {
  element = h("div", { class: "proof" });
  #onShow;
  #renew;

  /**
   * @param {(step: number, better: string | null) => void} onShow
   * @param {AbortSignal} leaving
   */
  constructor(onShow, leaving) {
    this.#onShow = onShow;
    this.#renew = renewable(leaving);
  }

  /**
   * @param {import("./client.js").GameClient} client
   * @param {number} played How many discs have been placed on the board that is shown.
   */
  async update(client, played) {
    const { game, seen } = client;
    const signal = anySignal(this.#renew(), client.signal);
    const asYouPlay = isOn("show_outcome");
    this.element.hidden = game.start.size === 8 || !(game.result || asYouPlay);
    if (this.element.hidden) return;
    // What is said of a finished game names its move, so it holds for any position shown.
    const args = asYouPlay ? { ...seen, played } : seen;
    const working = h("p", { class: "muted" }, t("play.proof.working"));
    const slow = setTimeout(() => signal.aborted || refill(this.element, working), SLOW_MS);
    signal.addEventListener("abort", () => refill(this.element));
    try {
      const { text, step, better } = await call("POST /games/{game_id}/proof", args, signal);
      clearTimeout(slow);
      const show =
        step !== null && button(t("play.proof.show"), () => this.#onShow(step, better), "small");
      refill(this.element, h("p", {}, text), show);
      if (!game.computer_to_move) announce(text);
    } catch (error) {
      // While the computer moves the game may be ahead of the page; the next update will tell.
      if (signal.aborted || game.computer_to_move) return;
      clearTimeout(slow);
      refill(this.element, messageOf(error));
    }
  }
}
