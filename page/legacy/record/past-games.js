/** The list of past games, a page at a time. */

import { call, messageOf } from "../../shell/api";
import { goTo, href } from "../../shell/router";
import { dateOf, levelName, sideName, t } from "../../shell/words";
import { reviewHref, unusualKind } from "../play/game.js";
import { button, confirmed, oneAtATime } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { iconButton } from "../shell/icons.js";

/** @typedef {import("../../shell/routes").PastGameView} PastGame */

/**
 * @param {() => unknown} onDelete
 * @param {AbortSignal} signal
 */
export async function pastGames(onDelete, signal) {
  const list = h("ol", { class: "past" });
  const section = h("div", { tabindex: -1 });
  const none = h("p", { class: "muted" }, t("record.past.none"));
  const problem = h("p", { class: "error", role: "alert" });
  const report = (/** @type {unknown} */ error) => fill(problem, messageOf(error));
  const moreButton = button(
    t("shell.show_more"),
    () => showMore().then(focusFirst, report),
    "small",
  );
  const focusFirst = (/** @type {HTMLElement[]} */ items) =>
    items[0]?.querySelector("button")?.focus();

  /** The next page begins after this game, whatever was added meanwhile. @type {PastGame | undefined} */
  let last;

  async function showMore() {
    const after = { before_time: last?.time, before_id: last?.id };
    const { games, more } = await call("GET /games", after, signal);
    last = games.at(-1) ?? last;
    const items = games.map((game) => item(game, remove, report));
    list.append(...items);
    moreButton.hidden = !more;
    return items;
  }

  /**
   * @param {PastGame} game
   * @param {HTMLElement} row
   */
  async function remove(game, row) {
    const text = t("record.delete.text", { game: titleOf(game) });
    if (!(await confirmed(t("record.delete.title"), text, t("record.delete.confirm")))) return;
    await call("DELETE /games/{game_id}", { game_id: game.id });
    const neighbour = row.nextElementSibling ?? row.previousElementSibling;
    row.remove();
    fill(problem);
    if (!neighbour && moreButton.hidden) fill(section, none);
    (neighbour?.querySelector("button") ?? section).focus({ preventScroll: true });
    announce(t("record.delete.done"));
    await onDelete();
  }

  fill(section, ...((await showMore()).length ? [list, problem, moreButton] : [none]));
  return section;
}

/**
 * @param {PastGame} game
 * @param {(game: PastGame, row: HTMLElement) => Promise<void>} remove
 * @param {(error: unknown) => void} report
 */
function item(game, remove, report) {
  const open = () =>
    game.kind === "friend" && !game.result
      ? goTo(href("link", { game: game.id }))
      : call("POST /games/{game_id}/open", { game_id: game.id }).then(
          () => goTo(href("play")),
          report,
        );
  const details = [
    endingOf(game),
    unusualKind(game),
    game.opening,
    game.helped && game.level && t("record.past.helped"),
    game.kind === "imported" && t("record.past.imported"),
    game.kind === "casual" && game.level && t("play.unrecorded"),
    dateOf(game.time, { dateStyle: "medium", timeStyle: "short" }),
  ];
  const verdict = verdictOf(game);
  const review = reviewHref(game.start, game.transcript, game.color, game.id);
  const reviewable = game.transcript && (game.result || game.kind === "imported");
  const onDelete = oneAtATime(() => remove(game, row).catch(report));
  /** @type {HTMLElement} */
  const row = h(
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
    iconButton("delete", t("record.delete.button"), onDelete),
  );
  return row;
}

/**
 * Return how a game ended, if the board did not decide it, or else the count.
 * @param {PastGame} game
 */
function endingOf({ ending, result, color, counts: { black, white } }) {
  if (!ending) return color === "white" ? `${white}–${black}` : `${black}–${white}`;
  if (result === "draw" || ending === "agreed" || ending === "recorded") {
    return t(`record.ending.${ending === "agreed" ? "agreed" : "recorded"}`);
  }
  const loser = result === "black" ? "white" : "black";
  return t(`record.ending.${ending}_${loser === color ? "you" : "other"}`, {
    side: sideName(loser),
  });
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
  if (kind === "friend")
    return `${tags.black || sideName("black")} – ${tags.white || sideName("white")}`;
  if (tags.black || tags.white) return `${tags.black || "?"} – ${tags.white || "?"}`;
  return kind === "imported" ? t("record.past.opened") : t("record.past.two_players");
}
