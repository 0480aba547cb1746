/** On the record page: discs lost in each game over time, and the habit that costs the most. */

import { JudgedGame } from "../review/judged-game.js";
import { call, messageOf } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { href } from "../shell/router.js";
import { anySignal } from "../shell/signals.js";
import { dateOf, levelName, sentences, t } from "../shell/words.js";
import { HABITS } from "./habits.js";
import { actions, linkButton, refill, waiting } from "./parts.js";

/**
 * @typedef {import("../shell/routes.js").TrendGame} Played
 * @typedef {import("../shell/routes.js").TrendsView} Trends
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
  fill(section, h("h2", {}, t("trends.title")), figures, catchUp);

  /**
   * @param {import("../shell/routes.js").Routes["GET /trends"]["args"]} kind
   * @param {boolean} [reviewing] Whether to go on and review the games that have not been.
   */
  async function show(kind, reviewing = false) {
    showing.abort();
    showing = new AbortController();
    const shown = anySignal(signal, showing.signal);
    try {
      const trends = await call("GET /trends", kind, shown);
      const left = trends.games.filter(({ lost }) => lost === null);
      const latest = left.at(-1);
      section.hidden = trends.games.length === 0;
      refill(figures, ...figuresOf(trends));
      if (!latest) return refill(catchUp);
      const state = reviewing && waiting(t("trends.reviewing"));
      refill(
        catchUp,
        h("p", { role: "status" }, sentences(state, t("trends.left", { count: left.length }))),
        button(
          reviewing ? t("trends.stop") : t("trends.review_them"),
          () => show(kind, !reviewing),
          "small",
        ),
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
    const about = t("trends.about");
    return [h("p", { class: "muted" }, about)];
  }
  const losses = reviewed.map(({ lost }) => lost ?? 0);
  const [recent, earlier] = [losses.slice(-RECENT), losses.slice(0, -RECENT)];
  const figures = { count: mean(recent), games: recent.length, before: mean(earlier) };
  const lately = recent.length > 1 ? "trends.lately" : "trends.one_game";
  const summary = t(earlier.length ? "trends.compared" : lately, figures);
  const most = Math.max(1, ...losses);
  return [
    h("p", {}, summary, " ", h("span", { class: "muted" }, t("trends.lower"))),
    h(
      "ol",
      { class: "columns-chart", "aria-label": t("trends.chart") },
      ...reviewed.map((game) => column(game, most)),
    ),
    ...(habits[0].lost ? habitsOf(habits) : []),
  ];
}

/**
 * @param {Played} game
 * @param {number} most
 */
function column({ start, moves, color, level, opponent, time, lost }, most) {
  const name = level ? levelName(level) : (opponent ?? "");
  const label = t("trends.column", { count: lost ?? 0, name, day: dateOf(time) });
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
    const value = h("dd", {}, h("span", { class: "bar" }, bar), t("trends.discs", { count: lost }));
    return [h("dt", {}, HABITS[habit].title), value];
  });
  return [
    h("h3", {}, t("trends.costliest", { habit: HABITS[worst].title.toLowerCase() })),
    h("dl", { class: "habits" }, ...rows),
    actions(
      h("p", { class: "muted" }, HABITS[worst].advice),
      linkButton(t("trends.lesson"), href("learn", { lesson: worst })),
      linkButton(t("trends.practise"), href("practice", { habit: worst })),
    ),
  ];
}

/** @param {number[]} numbers */
function mean(numbers) {
  return Math.round(numbers.reduce((sum, number) => sum + number, 0) / numbers.length);
}
