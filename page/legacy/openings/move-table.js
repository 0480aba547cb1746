/** The explorer's table: each move's share, results and value. */

import { labels, language, t } from "../../shell/words";
import { h } from "../shell/dom.js";

/** @import { Color, ExploredMove } from "../../shell/routes" */

const PERCENT = new Intl.NumberFormat(language, { style: "percent" });
const VALUE = new Intl.NumberFormat(language, {
  signDisplay: "exceptZero",
  minimumFractionDigits: 1,
});
const NARROWEST_LABELLED = 0.28; // of the bar

/**
 * @param {ExploredMove[]} moves
 * @param {Color} turn
 * @param {(move: string) => unknown} onMove
 */
export function moveTable(moves, turn, onMove) {
  const total = moves.reduce((sum, { games }) => sum + games, 0);
  const headings = ["move", "share", "games", "results", "value"].map((name) =>
    h("th", { scope: "col" }, t(`explorer.column.${name}`)),
  );
  const rows = moves.map((each) => {
    const { move, games, score, opening, prepared } = each;
    const inRepertoire = prepared.map((color) => t(`repertoire.has.${color}`));
    const star =
      prepared.length > 0 && h("span", { class: "prepared", title: labels(...inRepertoire) }, "★");
    const named = { "data-name": move, "aria-label": labels(move, opening, ...inRepertoire) };
    const play = h(
      "button",
      { type: "button", ...named },
      h("strong", {}, move),
      star,
      opening && h("small", { class: "muted" }, ` ${opening}`),
    );
    const share = games / total;
    return h(
      "tr",
      { onclick: () => onMove(move) },
      h("th", { scope: "row" }, play),
      h(
        "td",
        {},
        games > 0 && (share < 0.005 ? `<${PERCENT.format(0.01)}` : PERCENT.format(share)),
      ),
      h("td", { class: "muted" }, games.toLocaleString(language)),
      h("td", {}, resultBar(each, turn)),
      h("td", {}, score !== null && VALUE.format(score).replace("-", "−")),
    );
  });
  return h("table", {}, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
}

/**
 * @param {ExploredMove} move
 * @param {Color} turn
 */
function resultBar({ wins, draws, losses }, turn) {
  const known = wins + draws + losses;
  if (!known) return null;
  const [black, white] = turn === "black" ? [wins, losses] : [losses, wins];
  const shares = Object.entries({ black, draws, white }).map(([name, count]) => {
    const share = count / known;
    return { name, share, text: PERCENT.format(share) };
  });
  const said = t("explorer.results", Object.fromEntries(shares.map((x) => [x.name, x.text])));
  const parts = shares.map(({ name, share, text }) => {
    const part = h("span", { "data-part": name }, share >= NARROWEST_LABELLED && text);
    part.style.flexGrow = String(100 * share);
    return part;
  });
  return h("span", { class: "outcomes", role: "img", "aria-label": said, title: said }, ...parts);
}
