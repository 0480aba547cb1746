/** The list of past games, a page at a time. */

import { reviewHref, unusualKind } from "../play/game.js";
import { call, messageOf } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { href } from "../shell/router.js";
import { dateOf, levelName, sideName, t } from "../shell/words.js";

/** @typedef {import("../shell/routes.js").PastGameView} PastGame */

/** @param {AbortSignal} signal */
export async function pastGames(signal) {
  const list = h("ol", { class: "past" });
  const problem = h("p", { class: "error", role: "alert" });
  const report = (/** @type {unknown} */ error) => fill(problem, messageOf(error));
  const moreButton = button(
    t("shell.show_more"),
    () => showMore().then(focusFirst, report),
    "small",
  );
  const focusFirst = (/** @type {HTMLElement[]} */ items) =>
    items[0]?.querySelector("button")?.focus();

  async function showMore() {
    const offset = list.childElementCount;
    const { games, more } = await call("GET /games", { offset }, signal);
    if (offset !== list.childElementCount) return [];
    const items = games.map((game) => item(game, report));
    list.append(...items);
    moreButton.hidden = !more;
    return items;
  }

  if ((await showMore()).length) return h("div", {}, list, problem, moreButton);
  return h("p", { class: "muted" }, t("record.past.none"));
}

/**
 * @param {PastGame} game
 * @param {(error: unknown) => void} report
 */
function item(game, report) {
  const open = () =>
    call("POST /games/{game_id}/open", { game_id: game.id }).then(() => {
      location.hash = href("play");
    }, report);
  const { black, white } = game.counts;
  const score = game.color === "white" ? `${white}–${black}` : `${black}–${white}`;
  const details = [
    game.resigned
      ? t(game.color ? "record.past.you_resigned" : "record.past.resigned", {
          side: sideName(game.resigned),
        })
      : score,
    unusualKind(game),
    game.helped && game.level && t("record.past.helped"),
    game.kind === "imported" && t("record.past.imported"),
    dateOf(game.time, { dateStyle: "medium", timeStyle: "short" }),
  ];
  const verdict = verdictOf(game);
  const review = reviewHref(game.start, game.transcript, game.color, game.id);
  const reviewable = game.transcript && (game.result || game.kind === "imported");
  return h(
    "li",
    {},
    h(
      "span",
      { class: `verdict ${game.color && game.result === game.color ? "won" : ""}` },
      verdict,
    ),
    h(
      "div",
      { class: "summary" },
      h("strong", {}, titleOf(game)),
      h("span", { class: "muted" }, details.filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      { class: "actions" },
      button(game.result ? t("record.past.open") : t("record.past.continue"), open, "quiet small"),
      reviewable && h("a", { class: "button small", href: review }, t("record.past.review")),
    ),
  );
}

/** @param {PastGame} game */
function verdictOf({ result, color }) {
  if (!result) return t("record.past.unfinished");
  if (result === "draw") return t("record.drawn");
  if (!color) return t("record.past.side_won", { side: sideName(result) });
  return result === color ? t("record.won") : t("record.lost");
}

/** @param {PastGame} game */
function titleOf({ level, color, tags, kind }) {
  if (level && color)
    return t("record.past.against", { side: sideName(color), name: levelName(level) });
  if (tags.black || tags.white) return `${tags.black || "?"} – ${tags.white || "?"}`;
  return kind === "imported" ? t("record.past.opened") : t("record.past.two_players");
}
