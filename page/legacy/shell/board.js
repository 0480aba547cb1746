/** The board and the settings, as the screens that are not yet components use them. */

import { Board as Plain } from "../../board/board";
import { stillAt } from "../../board/motion";
import { settings } from "../../shell/settings";
import { h } from "./dom.js";

export const settingsChanges = new EventTarget();
settings.subscribe(() => settingsChanges.dispatchEvent(new Event("change")));

export class Board extends Plain {
  turned = false;
  /** @type {import("../../board/board").BoardState | undefined} */
  #state;

  /** @param {import("../../board/board").BoardOptions} [options] */
  constructor(options) {
    super(h("div", { class: "board" }), options);
  }

  get settlesAt() {
    return stillAt;
  }

  /** @param {import("../../board/board").BoardState} state */
  show(state) {
    this.#state = state;
    super.show({ ...state, turned: this.turned });
  }

  turn() {
    this.turned = !this.turned;
    if (this.#state) this.show(this.#state);
  }
}
