/** A report's table of players, and a card for each. */

import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { sentences, t } from "../../shell/words";
import { figureOf, PHASES } from "../coach/levels.js";
import { refill } from "../coach/parts.js";
import { button } from "../shell/controls.js";
import { announce, h } from "../shell/dom.js";

/**
 * @import { PlayerReport, SentGame, TurningPoint } from "../../shell/routes"
 * @typedef {{games: SentGame[], given: readonly number[], claimed: Map<string, string>}} GameFile
 */

/**
 * @param {readonly PlayerReport[]} players
 * @param {HTMLElement[]} cards Where each name leads.
 */
export function standings(players, cards) {
  const rated = players.some(({ skill }) => skill !== null);
  const columns = ["player", "results", ...(rated ? ["skill"] : []), "accuracy"];
  const rows = players.map((player, index) => {
    const { name, wins, draws, losses } = player;
    const onclick = () => cards[index].focus();
    const cells = [`${wins}–${draws}–${losses}`, rated && figureOf(player, true)];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, h("button", { type: "button", onclick }, name)),
      ...[...cells, figureOf(player, false)].map((text) => text && h("td", {}, text)),
    );
  });
  const headings = columns.map((name) => h("th", { scope: "col" }, t(`report.column.${name}`)));
  return h(
    "section",
    { class: "card results" },
    h("h2", {}, t("report.players")),
    h("table", {}, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows)),
    h("p", { class: "muted small-print" }, t("report.about")),
  );
}

/**
 * @param {PlayerReport} player
 * @param {GameFile} file
 */
export function playerCard(player, file) {
  const { name, phases, habits, turning_points: points, skill } = player;
  const levels = [player, ...PHASES.map((phase) => phases[phase])];
  const tiles = ["overall", ...PHASES].map((phase, index) => {
    const figure = h("dd", { class: "figure" }, figureOf(levels[index], skill !== null));
    return h("div", {}, h("dt", {}, t(`trends.phase.${phase}`)), figure);
  });
  const missed = habits.map(({ motif, mistakes: count }) => {
    const words = t("report.habit", { motif: t(`motif.${motif}`), count });
    return h("li", {}, h("a", { href: href("learn", { lesson: motif }) }, words));
  });
  return h(
    "section",
    { class: "card player", tabindex: -1 },
    h("h2", {}, name),
    h("dl", { class: "phases" }, ...tiles),
    h("h3", {}, t("report.missed")),
    missed.length ? h("ul", {}, ...missed) : h("p", { class: "muted" }, t("report.no_habits")),
    points.length > 0 && h("h3", {}, t("report.turning_points")),
    points.length > 0 && h("ul", {}, ...points.map((point) => turningPoint(point, file))),
    player.named && claim(name, file),
  );
}

/**
 * @param {TurningPoint} point
 * @param {GameFile} file
 */
function turningPoint({ game, opponent, side, number, before, after, reason }, { games, given }) {
  const { start, moves, tags } = games[game - 1];
  const place = { side, at: String(number), given: given[game - 1] ? `${given[game - 1]}` : "" };
  const address = href("review", { start, moves, ...place, black: tags.black, white: tags.white });
  return h(
    "li",
    {},
    h("a", { href: address }, t("report.point_link", { game, opponent, number })),
    h("p", { class: "muted" }, sentences(t("report.point_chances", { before, after }), reason)),
  );
}

/**
 * @param {string} name
 * @param {GameFile} file
 */
function claim(name, { games, claimed }) {
  const row = h("div", { class: "actions" });
  const mark = async () => {
    try {
      const { games: count } = await call("POST /report/own", { games, name });
      claimed.set(name, t("report.added", { count }));
      draw();
      announce(t("report.added", { count }));
    } catch (error) {
      refill(row, control, h("p", { class: "error", role: "alert" }, messageOf(error)));
    }
  };
  const control = button(t("report.me"), mark, "small");
  control.setAttribute("aria-label", t("report.me_label", { name }));
  control.dataset.name = `me ${name}`;
  const record = h("a", { href: href("record") }, t("report.see_record"));
  const draw = () =>
    claimed.has(name) ? refill(row, h("p", {}, claimed.get(name)), record) : refill(row, control);
  draw();
  return row;
}
