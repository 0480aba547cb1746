/** The list of past games, a page at a time. */

import { kindOf, reviewHref } from "../play/game.js";
import { get, messageOf, post } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { capital, fill, h } from "../shell/dom.js";
import { href } from "../shell/router.js";

/**
 * @typedef {import("../board/squares.js").Color} Color
 * @typedef {object} PastGame
 * @property {string} id
 * @property {string} kind
 * @property {number} size
 * @property {string} rules
 * @property {string} start
 * @property {string} transcript
 * @property {string | null} level
 * @property {Color | null} color
 * @property {string | null} result
 * @property {Color | null} resigned
 * @property {boolean} helped
 * @property {number} time
 * @property {Record<string, string>} tags
 * @property {Record<Color, number>} counts
 */

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {AbortSignal} signal */
export async function pastGames(signal) {
  const list = h("ol", { class: "past" });
  const problem = h("p", { class: "error", role: "alert" });
  const report = (/** @type {unknown} */ error) => fill(problem, messageOf(error));
  const moreButton = button("Show more", () => showMore().then(focusFirst, report), "small");
  const focusFirst = (/** @type {HTMLElement[]} */ items) =>
    items[0]?.querySelector("button")?.focus();

  async function showMore() {
    const offset = list.childElementCount;
    /** @type {{games: PastGame[], more: boolean}} */
    const { games, more } = await get(`games?offset=${offset}`, signal);
    if (offset !== list.childElementCount) return [];
    const items = games.map((game) => item(game, report));
    list.append(...items);
    moreButton.hidden = !more;
    return items;
  }

  if ((await showMore()).length) return h("div", {}, list, problem, moreButton);
  return h("p", { class: "muted" }, "None yet. Each game that you play or open is kept here.");
}

/**
 * @param {PastGame} game
 * @param {(error: unknown) => void} report
 */
function item(game, report) {
  const open = () =>
    post(`games/${game.id}/open`).then(() => {
      location.hash = href("play");
    }, report);
  const { black, white } = game.counts;
  const score = game.color === "white" ? `${white}–${black}` : `${black}–${white}`;
  const details = [
    game.resigned ? `${game.color ? "You" : capital(game.resigned)} resigned` : score,
    kindOf(game) !== "Othello" && kindOf(game),
    game.helped && game.level && "with help",
    game.kind === "imported" && "imported",
    DATES.format(game.time * 1000),
  ];
  const verdict = verdictOf(game);
  const review = reviewHref(game.start, game.transcript, game.color);
  const reviewable = game.transcript && (game.result || game.kind === "imported");
  return h(
    "li",
    {},
    h("span", { class: `verdict ${verdict === "Won" ? "won" : ""}` }, verdict),
    h(
      "div",
      { class: "summary" },
      h("strong", {}, titleOf(game)),
      h("span", { class: "muted" }, details.filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      { class: "actions" },
      button(game.result ? "Open" : "Continue", open, "quiet small"),
      reviewable && h("a", { class: "button small", href: review }, "Review"),
    ),
  );
}

/** @param {PastGame} game */
function verdictOf({ result, color }) {
  if (!result) return "Unfinished";
  if (result === "draw") return "Drawn";
  if (!color) return `${capital(result)} won`;
  return result === color ? "Won" : "Lost";
}

/** @param {PastGame} game */
function titleOf({ level, color, tags, kind }) {
  if (level && color) return `${capital(color)} against ${capital(level)}`;
  if (tags.black || tags.white) return `${tags.black || "?"} – ${tags.white || "?"}`;
  return kind === "imported" ? "A game that you opened" : "Two players";
}
