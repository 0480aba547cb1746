/** Openings on other screens: the record's results. */

import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { language, t } from "../../shell/words";
import { disc } from "../coach/parts.js";
import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";

/** @import { OpeningResult } from "../../shell/routes" */

const RESULTS_SHOWN = 8;

/**
 * Fill the record's card of results by opening. It is hidden until there are some.
 * @param {HTMLElement} card
 * @param {AbortSignal} signal
 */
export async function showOpeningResults(card, signal) {
  const heading = h("h2", {}, t("book.results"));
  try {
    const { openings } = await call("GET /record/openings", {}, signal);
    const body = h("tbody", {}, ...openings.slice(0, RESULTS_SHOWN).map(resultRow));
    const showAll = () => {
      fill(body, ...openings.map(resultRow));
      body.querySelectorAll("a")[RESULTS_SHOWN].focus();
      more.remove();
    };
    const more = h("div", {}, button(t("shell.show_more"), showAll, "small"));
    const headings = [t("book.opening"), t("record.won"), t("record.lost"), t("record.drawn")];
    const head = h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)));
    const table = h("table", {}, h("thead", {}, head), body);
    const results = h("div", { class: "results by-opening" }, table);
    fill(card, heading, results, openings.length > RESULTS_SHOWN && more);
    card.hidden = !openings.length;
  } catch (error) {
    fill(card, heading, h("p", { class: "error" }, messageOf(error)));
  }
}

/** @param {OpeningResult} result */
function resultRow({ opening, moves, color, wins, draws, losses }) {
  const link = h("a", { href: href("analysis", { moves, explore: "own" }) }, opening);
  const side = h("span", { class: "muted small-print" }, ` ${t(`book.as.${color}`)}`);
  const cells = [wins, losses, draws].map((count) =>
    h("td", { class: count ? "" : "muted" }, count.toLocaleString(language)),
  );
  return h("tr", {}, h("th", { scope: "row" }, disc(color), " ", link, side), ...cells);
}
