/** Choosing an opponent: the three plain levels at a glance, and the whole ladder one tap away. */

import { status } from "../../shell/status";
import { levelName, t } from "../../shell/words";
import { button, choice } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { openLadder } from "./ladder.js";

/** @import { LadderView } from "../../shell/routes" */

const PLAIN = ["easy", "medium", "hard"];
const FRIEND = "friend";

export class OpponentChoice {
  element = h("div", { class: "opponents" });

  /** What the player last asked for. It outlasts a visit to a board that does not offer it. */
  #wish;
  /** The latest opponent that is neither plain nor suggested, which keeps a button of its own. */
  #other = "";
  /** The levels of the chosen board, or null if it has the ladder. @type {string[] | null} */
  #levels = null;
  #board = "";
  #ladder;
  #onChange;
  #about = h("p", { class: "muted about", "aria-live": "polite" });

  /**
   * @param {LadderView} ladder
   * @param {string | null} level Null for two people.
   * @param {() => void} onChange
   */
  constructor(ladder, level, onChange) {
    this.#ladder = ladder;
    this.#wish = level ?? FRIEND;
    this.#onChange = onChange;
  }

  /** The opponent on offer that is nearest to the wish; null for two people. */
  get level() {
    if (this.#wish === FRIEND) return null;
    const { opponents } = this.#ladder;
    if (this.#levels?.includes(this.#wish)) return this.#wish;
    const wished = opponents.find(({ level }) => level === this.#wish);
    if (!wished) return "master";
    return opponents
      .filter(({ level }) => this.#levels?.includes(level) ?? true)
      .sort((a, b) => Math.abs(a.rating - wished.rating) - Math.abs(b.rating - wished.rating))[0]
      .level;
  }

  /**
   * Offer the opponents of a kind of game.
   * @param {number} size
   * @param {string} rules
   */
  offerFor(size, rules) {
    if (this.#board === `${size} ${rules}`) return;
    this.#board = `${size} ${rules}`;
    this.#levels = size === 8 && rules === "othello" ? null : [...status.value.levels[rules][size]];
    this.#draw();
  }

  focus() {
    /** @type {HTMLElement | null} */ (this.element.querySelector(":checked"))?.focus();
  }

  #draw() {
    const { suggested, rating } = this.#ladder;
    const chosen = this.level ?? FRIEND;
    if (!this.#levels && ![...PLAIN, suggested, FRIEND].includes(chosen)) this.#other = chosen;
    const offered = new Set([...(this.#levels ?? [...PLAIN, suggested, this.#other]), FRIEND]);
    offered.delete("");
    const field = choice(
      t("play.new.opponent"),
      [...offered].map((level) => [level, level === FRIEND ? t("play.friend") : levelName(level)]),
      chosen,
      (level) => this.#choose(level),
    );
    const onLadder = !this.#levels;
    if (onLadder && rating) {
      const label = field.querySelector(`[value="${suggested}"] + span`);
      label?.append(" ", h("small", {}, t("ladder.suggested")));
    }
    const pick = (/** @type {string} */ level) => {
      this.#choose(level);
      this.#draw();
      this.focus();
    };
    const count = this.#ladder.opponents.length;
    const all = button(t("ladder.all", { count }), () => openLadder(this.#ladder, pick), "small");
    fill(this.element, field, h("div", { class: "below" }, this.#about, onLadder && all));
    this.#describe();
  }

  /** @param {string} level */
  #choose(level) {
    this.#wish = level;
    this.#describe();
    this.#onChange();
  }

  #describe() {
    const { level } = this;
    this.#about.textContent = level ? t(`opponents.style.${level}`) : t("play.about_friend");
  }
}
