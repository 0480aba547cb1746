/** On the record page: the player's skill over time and by phase, and the idea to work on next. */

import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { dateOf, levelName, sentences, t } from "../../shell/words";
import { JudgedGame } from "../review/judged-game.js";
import { button, choice, optionsOf } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { anySignal } from "../shell/signals.js";
import { figureOf, PHASES, valueIn } from "./levels.js";
import { actions, linkButton, refill, waiting } from "./parts.js";
import { studyLinks } from "./study.js";

/** @import { TrendGame, TrendsView } from "../../shell/routes" */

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
   * @param {import("../../shell/routes").Routes["GET /trends"]["args"]} kind
   * @param {boolean} [reviewing] Whether to go on and review the games that have not been.
   */
  async function show(kind, reviewing = false) {
    showing.abort();
    showing = new AbortController();
    const shown = anySignal(signal, showing.signal);
    try {
      const trends = await call("GET /trends", kind, shown);
      const left = trends.games.filter(({ played }) => !played);
      const latest = left.at(-1);
      section.hidden = trends.games.length === 0;
      refill(figures, ...figuresOf(trends));
      scrollToLatest(figures);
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
      const { start, moves, id } = latest;
      const game = new JudgedGame({ start, moves, game_id: id }, () => {}, shown);
      await game.run();
      if (!shown.aborted) show(kind, game.summary !== null);
    } catch (error) {
      if (!shown.aborted) refill(catchUp, h("p", { class: "error" }, messageOf(error)));
    }
  }

  return show;
}

/** @param {TrendsView} trends */
function figuresOf(trends) {
  const { games, lately, before } = trends;
  if (!lately.games) return [h("p", { class: "muted" }, t("trends.about"))];
  const rated = lately.levels.overall.skill !== null;
  const chart = h("ol", { class: "columns-chart", "aria-label": t("trends.chart") });
  const drawChart = (/** @type {string} */ phase) => {
    fill(chart, ...columns(games, phase, rated));
    chart.scrollLeft = chart.scrollWidth;
  };
  drawChart("overall");
  const phases = ["overall", ...PHASES];
  const tiles = phases.map((phase) => {
    const [now, then] = [lately, before].map(({ levels }) => levels[phase]);
    const earlier = valueIn(then, rated) !== null && figureOf(then, rated);
    return h(
      "div",
      {},
      h("dt", {}, t(`trends.phase.${phase}`)),
      h("dd", { class: "figure" }, figureOf(now, rated)),
      earlier && h("dd", { class: "muted" }, t("trends.was", { figure: earlier })),
    );
  });
  const about = sentences(
    t(before.games ? "trends.compared" : "trends.lately", { count: lately.games }),
    rated ? t("trends.about_skill") : t("trends.about_accuracy"),
  );
  const options = optionsOf(phases, (phase) => t(`trends.phase.${phase}`));
  const overTime = [
    h("div", { class: "filters" }, choice(t("trends.part"), options, "overall", drawChart)),
    chart,
  ];
  return [
    h("dl", { class: "phases" }, ...tiles),
    h("p", { class: "muted small-print" }, about),
    ...(before.games ? overTime : []),
    ...nextSteps(trends),
  ];
}

/** @param {HTMLElement} figures */
function scrollToLatest(figures) {
  const chart = figures.querySelector(".columns-chart");
  if (chart) chart.scrollLeft = chart.scrollWidth;
}

/**
 * A column for each reviewed game. One game says little, so each also counts the few before it.
 * @param {readonly TrendGame[]} games
 * @param {string} phase
 * @param {boolean} rated
 */
function columns(games, phase, rated) {
  const heightOf = (/** @type {TrendGame} */ game) => valueIn(game.running?.[phase], rated);
  const shown = games.filter((game) => heightOf(game) !== null);
  const most = Math.max(1, ...shown.map((game) => heightOf(game) ?? 0));
  return shown.map((game) => {
    const { id, start, moves, color, level, opponent, time, running, played } = game;
    const name = level ? levelName(level) : opponent || t("trends.someone");
    const [figure, alone] = [running, played].map((levels) => figureOf(levels?.[phase], rated));
    const label = t("trends.column", { figure, alone, name, day: dateOf(time) });
    const bar = h("span", { "data-value": figure });
    bar.style.height = `${(100 * (heightOf(game) ?? 0)) / most}%`;
    const address = href("review", { start, moves, side: color, game: id });
    return h("li", {}, h("a", { href: address, "aria-label": label, title: label }, bar));
  });
}

/** @param {TrendsView} trends */
function nextSteps({ lately, before, work_on: [motif, ...others], improved }) {
  const change = (/** @type {string} */ name) => ({
    motif: t(`motif.${name}`),
    count: lately.mistakes[name] ?? 0,
    before: before.mistakes[name] ?? 0,
  });
  const better = improved && h("p", { class: "improved" }, t("trends.improved", change(improved)));
  if (!motif) return [better];
  return [
    better,
    h("h3", {}, t("trends.work_on", { motif: t(`motif.${motif}`) })),
    actions(
      h("p", { class: "muted" }, t("trends.missed", change(motif))),
      linkButton(t("trends.lesson"), href("learn", { lesson: motif })),
      linkButton(t("trends.practise"), href("practice", { motif })),
    ),
    others.length > 0 && h("div", {}, h("h4", {}, t("trends.then")), ...others.map(studyLinks)),
  ];
}
