/** A review's figures: discs lost, the moments that mattered, and the table of every move. */

import { COLORS } from "../board/squares.js";
import { signed } from "../coach/frames.js";
import { HABITS } from "../coach/habits.js";
import { disc } from "../coach/parts.js";
import { h } from "../shell/dom.js";
import { colorName, labels, t } from "../shell/words.js";

/**
 * @typedef {import("../coach/frames.js").Color} Color
 * @typedef {import("../coach/frames.js").Frame} Frame
 * @typedef {import("./judged-game.js").JudgedGame} JudgedGame
 */

/**
 * @param {JudgedGame} game
 * @param {Frame[]} frames
 */
export function discsLost({ judgements, names, given }, frames) {
  return COLORS.map((color) => {
    const own = judgements.filter(
      (_, index) => index >= given && frames[index + 1].color === color,
    );
    const lost = own.reduce((sum, { loss }) => sum + loss, 0);
    const who = h(
      "span",
      { class: "who" },
      h("span", { class: "name" }, names[color]),
      h("span", { class: "supply" }, t("review.discs_lost")),
    );
    const count = h("span", { class: "count" }, String(lost));
    return h("div", { class: "seat", "data-color": color }, disc(color), who, count);
  });
}

/**
 * @param {JudgedGame} game
 * @param {Frame[]} frames
 * @param {number[]} moments
 * @param {number} shown The number of moves on the board.
 * @param {(at: number) => void} onChoose
 */
export function momentList({ judgements }, frames, moments, shown, onChoose) {
  if (!moments.length) return h("p", { class: "muted" }, t("review.no_mistakes"));
  const items = moments.map((index) => {
    const { move, loss, exact, habit, grade } = judgements[index];
    const color = /** @type {Color} */ (frames[index + 1].color);
    const subject = habit ? HABITS[habit].title : t(`review.grade.${grade}`);
    const certainty = exact ? t("review.loss_proven") : t("review.loss_estimated");
    const attributes = {
      type: "button",
      "data-name": index,
      "aria-current": shown === index + 1 && "step",
      onclick: () => onChoose(index + 1),
    };
    const parts = [
      h(
        "strong",
        {},
        `${index + 1}. ${move} `,
        unseen(t("review.by", { color: colorName(color) })),
      ),
      h("span", { class: "muted" }, `${subject} `),
      h("span", { class: "loss", "data-tone": grade }, `−${loss} `, unseen(certainty)),
    ];
    return h("li", {}, h("button", attributes, disc(color), ...parts));
  });
  return h("ol", {}, ...items);
}

/**
 * The graph in words.
 * @param {JudgedGame} game
 * @param {Frame[]} frames
 * @param {(at: number) => void} onChoose
 */
export function moveTable({ judgements }, frames, onChoose) {
  const rows = judgements.map(({ move, best, loss, exact, black_score, grade }, index) => {
    const color = /** @type {Color} */ (frames[index + 1].color);
    const name = `${index + 1}. ${move}`;
    const attributes = { type: "button", "aria-label": labels(name, colorName(color)) };
    const onclick = () => onChoose(index + 1);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, h("button", { ...attributes, onclick }, disc(color), name)),
      h("td", {}, loss > 0 && h("span", { class: "loss", "data-tone": grade }, `−${loss}`)),
      h("td", {}, loss > 0 && best),
      h("td", {}, signed(black_score)),
      h("td", { class: "muted" }, exact ? t("review.proven") : t("review.estimate")),
    );
  });
  const headings = [
    t("review.column.move"),
    t("review.column.loss"),
    t("review.column.better"),
    t("review.column.lead"),
    t("review.column.certainty"),
  ];
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...rows),
  );
}

/** @param {string} text For screen readers alone. */
function unseen(text) {
  return h("span", { class: "unseen" }, text);
}
