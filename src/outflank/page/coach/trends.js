/** On the record page: discs lost in each game over time, and the habit that costs the most. */

import { JudgedGame } from "../review/judged-game.js";
import { get, messageOf } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { capital, fill, h, plural } from "../shell/dom.js";
import { href } from "../shell/router.js";
import { HABITS } from "./habits.js";
import { actions, linkButton, refill, waiting } from "./parts.js";

/**
 * @typedef {object} Played
 * @property {string} start
 * @property {string} moves
 * @property {string} color
 * @property {string} level
 * @property {number} time
 * @property {number | null} lost Null until the game has been reviewed.
 *
 * @typedef {{games: Played[], habits: {habit: string, lost: number}[]}} Trends
 */

const RECENT = 5;

/**
 * Fill a section, and return a function that shows it for one size of board and set of rules.
 * @param {HTMLElement} section
 * @param {AbortSignal} signal
 */
export function mountTrends(section, signal) {
  const figures = h("div", { class: "trends" });
  const catchUp = h("div", { class: "catch-up" });
  let showing = new AbortController();
  fill(section, h("h2", {}, "Discs lost"), figures, catchUp);

  /**
   * @param {{size: string, rules: string}} kind
   * @param {boolean} [reviewing] Whether to go on and review the games that have not been.
   */
  async function show(kind, reviewing = false) {
    showing.abort();
    showing = new AbortController();
    const shown = AbortSignal.any([signal, showing.signal]);
    try {
      /** @type {Trends} */
      const trends = await get(`trends?${new URLSearchParams(kind)}`, shown);
      const left = trends.games.filter(({ lost }) => lost === null);
      const latest = left.at(-1);
      section.hidden = trends.games.length === 0;
      refill(figures, ...figuresOf(trends));
      if (!latest) return refill(catchUp);
      const state = reviewing ? `${waiting("Reviewing…")} ` : "";
      refill(
        catchUp,
        h("p", { role: "status" }, `${state}${plural(left.length, "game")} still to review.`),
        button(reviewing ? "Stop" : "Review them", () => show(kind, !reviewing), "small"),
      );
      if (!reviewing) return;
      const game = new JudgedGame({ start: latest.start, moves: latest.moves }, () => {}, shown);
      await game.run();
      if (!shown.aborted) show(kind, game.summary !== null);
    } catch (error) {
      if (!shown.aborted) refill(catchUp, h("p", { class: "error" }, messageOf(error)));
    }
  }

  return show;
}

/** @param {Trends} trends */
function figuresOf({ games, habits }) {
  const reviewed = games.filter(({ lost }) => lost !== null);
  if (!reviewed.length) {
    const about = "A review counts the discs that your moves gave away, and finds out why.";
    return [h("p", { class: "muted" }, about)];
  }
  const losses = reviewed.map(({ lost }) => lost ?? 0);
  const [recent, earlier] = [losses.slice(-RECENT), losses.slice(0, -RECENT)];
  const lately =
    recent.length > 1
      ? `a game in your last ${recent.length} reviewed games`
      : "in your one reviewed game";
  const before = earlier.length ? `, against ${mean(earlier)} before that` : "";
  const summary = `You lost ${plural(mean(recent), "disc")} ${lately}${before}.`;
  const most = Math.max(1, ...losses);
  return [
    h("p", {}, summary, h("span", { class: "muted" }, " Lower is better.")),
    h(
      "ol",
      { class: "columns-chart", "aria-label": "Discs lost in each game, oldest first" },
      ...reviewed.map((game) => column(game, most)),
    ),
    ...(habits[0].lost ? habitsOf(habits) : []),
  ];
}

/**
 * @param {Played} game
 * @param {number} most
 */
function column({ start, moves, color, level, time, lost }, most) {
  const day = new Date(time * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
  const label = `${plural(lost ?? 0, "disc")} lost against ${capital(level)}, ${day}`;
  const bar = h("span", { "data-value": lost });
  bar.style.height = `${(100 * (lost ?? 0)) / most}%`;
  const address = href("review", { start, moves, side: color });
  return h("li", {}, h("a", { href: address, "aria-label": label, title: label }, bar));
}

/** @param {Trends["habits"]} habits */
function habitsOf(habits) {
  const [{ habit: worst, lost: most }] = habits;
  const rows = habits.flatMap(({ habit, lost }) => {
    const bar = h("span");
    bar.style.width = `${(100 * lost) / most}%`;
    const value = h("dd", {}, h("span", { class: "bar" }, bar), plural(lost, "disc"));
    return [h("dt", {}, HABITS[habit].title), value];
  });
  return [
    h("h3", {}, `The habit that costs you most: ${HABITS[worst].title.toLowerCase()}`),
    h("dl", { class: "habits" }, ...rows),
    actions(
      h("p", { class: "muted" }, HABITS[worst].advice),
      linkButton("Take the lesson", href("learn", { lesson: worst })),
      linkButton("Practise it", href("practice", { habit: worst })),
    ),
  ];
}

/** @param {number[]} numbers */
function mean(numbers) {
  return Math.round(numbers.reduce((sum, number) => sum + number, 0) / numbers.length);
}
