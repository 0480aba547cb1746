/** A review's figures: each side's skill, the moments that mattered, and the table of every move. */

import { COLORS } from "../../board/squares";
import { colorName, labels, t, tNodes } from "../../shell/words";
import { signed } from "../coach/frames.js";
import { figureOf } from "../coach/levels.js";
import { disc } from "../coach/parts.js";
import { h } from "../shell/dom.js";

/**
 * @typedef {import("../coach/frames.js").Color} Color
 * @typedef {import("../coach/frames.js").Frame} Frame
 * @typedef {import("./judged-game.js").JudgedGame} JudgedGame
 */

/**
 * Return each side's name, with its skill or the discs that it lost.
 * @param {JudgedGame} game
 * @param {Record<Color, string>} names
 * @param {boolean} inDiscs
 */
export function seats({ summary }, names, inDiscs) {
  const rated = COLORS.some((color) => summary?.skill[color] != null);
  const measure = inDiscs ? "review.discs_lost" : rated ? "review.skill" : "review.sound";
  return COLORS.map((color) => {
    const level = summary && { skill: summary.skill[color], accuracy: summary.accuracy[color] };
    const figure = level && (inDiscs ? String(summary.lost[color]) : figureOf(level, rated));
    const count = h("span", { class: "count" }, figure);
    const who = h(
      "span",
      { class: "who" },
      h("span", { class: "name" }, names[color]),
      summary && h("span", { class: "supply" }, ...tNodes(measure, { figure: count })),
    );
    return h("div", { class: "seat", "data-color": color }, disc(color), who);
  });
}

/**
 * Return the mistakes that mattered, each under the name of its idea, and then any good finds.
 * @param {JudgedGame} game
 * @param {Frame[]} frames
 * @param {readonly number[]} moments
 * @param {{side: string, at: number, inDiscs: boolean}} shown
 * @param {(at: number) => void} onChoose
 */
export function momentList({ judgements, summary }, frames, moments, shown, onChoose) {
  /** @type {(index: number, motif: string | null, tag: HTMLElement) => HTMLElement} */
  const item = (index, motif, tag) => {
    const color = /** @type {Color} */ (frames[index + 1].color);
    const attributes = {
      type: "button",
      "data-name": index,
      "aria-current": shown.at === index + 1 && "step",
      onclick: () => onChoose(index + 1),
    };
    const by = unseen(t("review.by", { color: colorName(color) }));
    const parts = [
      h("strong", {}, `${index + 1}. ${judgements[index].move} `, by),
      h("span", { class: "muted" }, motif && `${t(`motif.${motif}`)} `),
    ];
    return h("li", {}, h("button", attributes, disc(color), ...parts, tag));
  };
  const mistakes = moments.map((index) => {
    const { loss, exact, motif, grade } = judgements[index];
    const certainty = unseen(exact ? t("review.loss_proven") : t("review.loss_estimated"));
    const cost = shown.inDiscs ? [`−${loss} `, certainty] : [t(`review.grade.${grade}`)];
    return item(index, motif, h("span", { class: "loss", "data-tone": grade }, ...cost));
  });
  const praise = () => h("span", { class: "tag", "data-tone": "best" }, t("review.well_found"));
  const finds = (summary?.finds ?? [])
    .filter(({ side }) => [side, "both"].includes(shown.side))
    .map(({ index, motif }) => item(index, motif, praise()));
  return [
    !mistakes.length && h("p", { class: "muted" }, t("review.no_mistakes")),
    h("ol", {}, ...mistakes, ...finds),
  ];
}

/**
 * Return how long the last of `at` moves took, if that is known.
 * @param {JudgedGame} game
 * @param {number} at
 */
export function timeTaken({ times }, at) {
  const seconds = times[at - 1];
  if (seconds == null) return "";
  return t("clock.took", { seconds: seconds < 10 ? seconds.toFixed(1) : Math.round(seconds) });
}

/**
 * The graph in words.
 * @param {JudgedGame} game
 * @param {Frame[]} frames
 * @param {boolean} inDiscs
 * @param {(at: number) => void} onChoose
 */
export function moveTable(game, frames, inDiscs, onChoose) {
  const { judgements, chances, given, times } = game;
  const timed = times.some((seconds) => seconds !== null);
  const rows = judgements.map(({ move, best, loss, exact, black_score, grade }, index) => {
    const color = /** @type {Color} */ (frames[index + 1].color);
    const name = `${index + 1}. ${move}`;
    const attributes = { type: "button", "aria-label": labels(name, colorName(color)) };
    const onclick = () => onChoose(index + 1);
    const lost = loss > 0 && index >= given;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, h("button", { ...attributes, onclick }, disc(color), name)),
      h("td", {}, lost && h("span", { class: "loss", "data-tone": grade }, `−${loss}`)),
      h("td", {}, lost && best),
      h("td", {}, inDiscs ? signed(black_score) : t("trends.percent", { value: chances[index] })),
      inDiscs && h("td", { class: "muted" }, exact ? t("review.proven") : t("review.estimate")),
      timed && !inDiscs && h("td", { class: "muted" }, timeTaken(game, index + 1)),
    );
  });
  const last = inDiscs ? ["lead", "certainty"] : ["chances", ...(timed ? ["time"] : [])];
  const headings = ["move", "loss", "better", ...last].map((name) =>
    h("th", { scope: "col" }, t(`review.column.${name}`)),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
}

/** @param {string} text For screen readers alone. */
function unseen(text) {
  return h("span", { class: "unseen" }, text);
}
