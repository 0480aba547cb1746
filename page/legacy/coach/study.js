import { href } from "../../shell/router";
import { t, tNodes } from "../../shell/words";
import { h } from "../shell/dom.js";

/**
 * Return a line that names a motif, and leads to its lesson and its puzzles.
 * @param {string | null} motif
 */
export function studyLinks(motif) {
  if (!motif) return null;
  const puzzles = h("a", { href: href("practice", { motif }) }, t("learn.its_puzzles"));
  const words = tNodes("learn.study", { lesson: linkTo(motif), puzzles });
  return h("p", { class: "study small-print" }, ...words);
}

/**
 * Return a line that leads to the lesson alone, for a player who is at the puzzles already.
 * @param {string | null} motif
 */
export function lessonLink(motif) {
  if (!motif) return null;
  const words = tNodes("learn.lesson", { lesson: linkTo(motif) });
  return h("p", { class: "study small-print" }, ...words);
}

/** @param {string} motif */
function linkTo(motif) {
  return h("a", { href: href("learn", { lesson: motif }) }, t(`motif.${motif}`));
}
