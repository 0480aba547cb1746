/** The record page: results for each level, past games, and the player's data. */

import { createElement, render } from "preact";
import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { status } from "../../shell/status";
import { language, levelName, sentences, t } from "../../shell/words";
import { Trends } from "../../ui/trends";
import { showOpeningResults } from "../openings/reports.js";
import { RULES_OPTIONS, SIZE_OPTIONS } from "../play/game.js";
import { button, choice } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { dataSection } from "./data.js";
import { pastGames } from "./past-games.js";
import { ratingCard } from "./rating.js";

/** @import { RecordView, RungView, LevelTally } from "../../shell/routes" */

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { signal }) {
  const { position: start } = await call("GET /games/current", {}, signal);
  const shown = { size: start.size, rules: start.rules };
  const results = h("div", { class: "results" });
  const rating = h("section", { class: "card" });
  /** @type {RungView[]} */
  let rungs = [];
  const past = h("div");
  const reportLink = h("p", {}, h("a", { href: href("report") }, t("report.link")));
  const trends = h("div");
  const openings = h("section", { class: "card", hidden: true });
  signal.addEventListener("abort", () => render(null, trends));

  async function showResults() {
    render(createElement(Trends, { ...shown }), trends);
    const { size, rules } = shown;
    const content = await call("GET /record", { size, rules }, signal).then(
      (record) => resultsOf(record, rungs),
      (error) => [messageOf(error)],
    );
    if (size === shown.size && rules === shown.rules) fill(results, ...content);
  }

  async function showFigures() {
    showOpeningResults(openings, signal);
    const ladder = await call("GET /ladder", {}, signal);
    rungs = ladder.opponents;
    fill(rating, ...ratingCard(ladder));
    await showResults();
  }

  async function showAll() {
    const [games] = await Promise.all([pastGames(showFigures, signal), showFigures()]);
    fill(past, games);
  }

  /** @type {(name: keyof typeof shown, legend: string, options: [string, string][]) => HTMLElement} */
  const filter = (name, legend, options) =>
    choice(legend, options, String(shown[name]), (value) => {
      Object.assign(shown, { [name]: name === "size" ? Number(value) : value });
      showResults();
    });
  const filters = h(
    "div",
    { class: "filters" },
    filter("size", t("play.new.size"), SIZE_OPTIONS),
    filter("rules", t("play.new.rules"), RULES_OPTIONS),
  );
  await showAll();
  fill(
    root,
    h(
      "div",
      { class: "sheet record" },
      h("h1", {}, t("record.title")),
      status.value.guest && h("p", { class: "muted whose" }, t("record.guest.about")),
      rating,
      h("section", { class: "card" }, h("h2", {}, t("record.results")), filters, results),
      trends,
      openings,
      h("section", { class: "card" }, h("h2", {}, t("record.past.title")), past, reportLink),
      dataSection(showAll),
    ),
  );
}

/**
 * @param {RecordView} record
 * @param {RungView[]} rungs On 8×8 Othello, those that have been played stand among the levels.
 */
function resultsOf({ size, rules, levels, next_level: level }, rungs) {
  const listed = (/** @type {RungView} */ rung) =>
    rung.wins + rung.losses + rung.draws > 0 || levels.some((each) => each.level === rung.level);
  const onLadder = size === 8 && rules === "othello";
  const tallies = onLadder ? rungs.filter(listed) : levels;
  const headings = [
    t("record.level"),
    t("record.won"),
    t("record.lost"),
    t("record.drawn"),
    t("record.helped_wins"),
  ];
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...tallies.map(row)),
  );
  // On the ladder, it is the rating that says whom to play next.
  const about = sentences(t("record.about_help"), !onLadder && t("record.about_earning"));
  const note = h("p", { class: "muted small-print" }, about);
  if (!level || onLadder) return [table, note];
  const moveUp = async () => {
    try {
      await call("POST /games", { level, size, rules });
      location.hash = href("play");
    } catch (error) {
      fill(earned, messageOf(error));
    }
  };
  const earned = h(
    "div",
    { class: "earned" },
    h("p", {}, t("record.earned", { name: levelName(level) })),
    button(t("record.play_level", { name: levelName(level) }), moveUp, "primary small"),
  );
  return [earned, table, note];
}

/** @param {LevelTally} tally */
function row({ level, wins, losses, draws, helped_wins }) {
  const bar = h("span", { class: "bar", "aria-hidden": "true" });
  for (const [kind, count] of Object.entries({ wins, draws, losses })) {
    bar.appendChild(h("span", { class: kind })).style.flexGrow = String(count);
  }
  const cells = [wins, losses, draws, helped_wins].map((count) =>
    h("td", { class: count ? "" : "muted" }, count.toLocaleString(language)),
  );
  const name = h("th", { scope: "row" }, h("div", {}, h("span", {}, levelName(level)), bar));
  return h("tr", { "data-level": level }, name, ...cells);
}
