/** The record page: results for each level, past games, and the player's data. */

import { mountTrends } from "../coach/trends.js";
import { get, messageOf, post } from "../shell/api.js";
import { button, choice } from "../shell/controls.js";
import { capital, fill, h } from "../shell/dom.js";
import { href } from "../shell/router.js";
import { dataSection } from "./data.js";
import { pastGames } from "./past-games.js";

/**
 * @typedef {{level: string, wins: number, losses: number, draws: number, helped_wins: number}} Tally
 * @typedef {{size: number, rules: string, levels: Tally[], next_level: string | null}} Results
 */

/**
 * @param {HTMLElement} root
 * @param {import("../shell/router.js").Visit} visit
 */
export async function mount(root, { signal }) {
  const { start } = await get("games/current", signal);
  const shown = { size: String(start.size), rules: start.rules };
  const results = h("div", { class: "results" });
  const past = h("div");
  const trends = h("section", { class: "card", hidden: true });
  const showTrends = mountTrends(trends, signal);

  async function showResults() {
    showTrends({ ...shown });
    const query = `record?${new URLSearchParams(shown)}`;
    const content = await get(query, signal).then(resultsOf, (error) => [messageOf(error)]);
    if (query === `record?${new URLSearchParams(shown)}`) fill(results, ...content);
  }

  async function showAll() {
    const [games] = await Promise.all([pastGames(signal), showResults()]);
    fill(past, games);
  }

  /** @type {(name: keyof typeof shown, legend: string, options: [string, string][]) => HTMLElement} */
  const filter = (name, legend, options) =>
    choice(legend, options, shown[name], (value) => {
      shown[name] = value;
      showResults();
    });
  const filters = h(
    "div",
    { class: "filters" },
    filter(
      "size",
      "Board",
      ["4", "6", "8"].map((size) => [size, `${size}×${size}`]),
    ),
    filter(
      "rules",
      "Rules",
      ["othello", "reversi"].map((rules) => [rules, capital(rules)]),
    ),
  );
  await showAll();
  fill(
    root,
    h(
      "div",
      { class: "sheet record" },
      h("h1", {}, "Your record"),
      h("section", { class: "card" }, h("h2", {}, "Against the computer"), filters, results),
      trends,
      h("section", { class: "card" }, h("h2", {}, "Past games"), past),
      dataSection(showAll),
    ),
  );
}

/** @param {Results} record */
function resultsOf({ size, rules, levels, next_level: level }) {
  const headings = ["Level", "Won", "Lost", "Drawn", "Wins with help"];
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...levels.map(row)),
  );
  const note = h(
    "p",
    { class: "muted small-print" },
    "Help means undo or a hint. Three wins without it earn the next level.",
  );
  if (!level) return [table, note];
  const moveUp = async () => {
    try {
      await post("games", { level, size, rules });
      location.hash = href("play");
    } catch (error) {
      fill(earned, messageOf(error));
    }
  };
  const earned = h(
    "div",
    { class: "earned" },
    h("p", {}, `You have earned the next level: ${capital(level)}.`),
    button(`Play ${capital(level)}`, moveUp, "primary small"),
  );
  return [earned, table, note];
}

/** @param {Tally} tally */
function row({ level, wins, losses, draws, helped_wins }) {
  const bar = h("span", { class: "bar", "aria-hidden": "true" });
  for (const [kind, count] of Object.entries({ wins, draws, losses })) {
    bar.appendChild(h("span", { class: kind })).style.flexGrow = String(count);
  }
  const cells = [wins, losses, draws, helped_wins].map((count) =>
    h("td", { class: count ? "" : "muted" }, count.toLocaleString("en")),
  );
  const name = h("th", { scope: "row" }, h("div", {}, h("span", {}, capital(level)), bar));
  return h("tr", { "data-level": level }, name, ...cells);
}
