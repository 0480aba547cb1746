/** Both sides' clocks. They only count down: the application decides who has run out. */

import { COLORS } from "../../board/squares";
import { t } from "../../shell/words";
import { announce, h } from "../shell/dom.js";

/** @import { ClockView } from "../../shell/routes" */

const USUAL = ["1+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "20+0", "30+0"];
const LOW_SECONDS = 15;
const TICK_MS = 100;
const ASK_AGAIN_MS = 700;

export class Clocks {
  #faces = COLORS.map((color) => h("span", { role: "timer", "data-color": color }));
  element = h("div", { class: "clocks", hidden: true }, ...this.#faces);
  /** @type {ClockView | null} */
  #clock = null;
  #names = { black: "", white: "" };
  #since = 0;
  #askedAt = 0;
  #onTimeUp;

  /**
   * @param {() => unknown} onTimeUp Called, again and again, while a running clock is at zero.
   * @param {AbortSignal} signal
   */
  constructor(onTimeUp, signal) {
    this.#onTimeUp = onTimeUp;
    const timer = setInterval(() => this.#clock?.running && this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {{clock: ClockView | null, names: {black: string, white: string}}} game */
  show({ clock, names }) {
    // A phone's other timers stop while it sleeps, and its clock must not.
    if (clock !== this.#clock) this.#since = Date.now();
    this.#clock = clock;
    this.#names = names;
    this.element.hidden = !clock;
    this.#tick();
  }

  #tick() {
    const clock = this.#clock;
    if (!clock) return;
    for (const [index, color] of COLORS.entries()) {
      const face = this.#faces[index];
      const running = clock.running === color;
      const left = Math.max(0, clock.left[color] - (running ? Date.now() - this.#since : 0) / 1000);
      const time = minutesAndSeconds(left);
      const spoken = t("clock.time_of", { name: this.#names[color], time });
      if (face.getAttribute("aria-label") !== spoken) {
        face.textContent = time;
        face.setAttribute("aria-label", spoken);
        if (running && Math.ceil(left) === LOW_SECONDS) announce(spoken);
      }
      face.classList.toggle("running", running);
      face.classList.toggle("low", left <= LOW_SECONDS);
      if (running && !left && Date.now() - this.#askedAt > ASK_AGAIN_MS) {
        this.#askedAt = Date.now();
        this.#onTimeUp();
      }
    }
  }
}

/** @param {number} seconds */
function minutesAndSeconds(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * Return a time control in words.
 * @param {string} control Such as "5+3".
 */
export function clockName(control) {
  const [minutes, increment] = control.split("+").map(Number);
  return t(increment ? "clock.with_increment" : "clock.minutes", { minutes, increment });
}

/**
 * A choice of the usual times. Its select's value is "" for no clock.
 * @param {string | null | undefined} chosen
 */
export function clockChoice(chosen) {
  const options = [...new Set(["", ...USUAL, chosen ?? ""])].map((value) =>
    h("option", { value, selected: value === chosen }, value ? clockName(value) : t("clock.none")),
  );
  const select = h("select", {}, ...options);
  return {
    select,
    element: h("label", { class: "field" }, h("span", {}, t("clock.label")), select),
  };
}
