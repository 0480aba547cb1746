/** Where a review comes from: whose game it is, and which engine judged it. */

import { COLORS } from "../../board/squares";
import { messageOf } from "../../shell/api";
import { t } from "../../shell/words";
import { button, choice } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";

/** @typedef {import("./judged-game.js").JudgedGame} JudgedGame */

const NEITHER = "neither";

/**
 * Return a way to say which side of a game from a file was the player's.
 * @param {JudgedGame} game
 */
export function ownSide(game) {
  const note = h("p", { class: "muted small-print" }, t("review.own.about"));
  /** @type {[string, string][]} */
  const options = COLORS.map((color) => [color, game.names[color]]);
  options.push([NEITHER, t("review.own.neither")]);
  const mark = async (/** @type {string} */ value) => {
    const side = COLORS.find((color) => color === value) ?? null;
    const done = side ? t("review.own.added") : t("review.own.removed");
    const outcome = await game.markOwn(side).then(() => done, messageOf);
    fill(note, outcome);
    announce(outcome);
  };
  const sides = choice(t("review.own.question"), options, game.side ?? NEITHER, mark);
  return h("div", { class: "own-side" }, sides, note);
}

/**
 * Return an offer to make an old review again.
 * @param {JudgedGame} game
 */
export function redoOffer(game) {
  const note = h("p", { class: "muted small-print" }, t("review.outdated"));
  const redo = () => game.redo().catch((error) => fill(note, messageOf(error)));
  return h("div", { class: "redo" }, note, button(t("review.redo"), redo, "small"));
}

/** @param {JudgedGame} game */
export function engineNote({ engine }) {
  const words = engine === null ? t("review.first_engine") : t("review.engine", { engine });
  return h("p", { class: "muted" }, words);
}
