/** The list of past games, a page at a time. */

import { call, messageOf } from "../../shell/api";
import { goTo, href } from "../../shell/router";
import { dateOf, t } from "../../shell/words";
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
    const text = t("record.delete.text", { game: game.title });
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
    game.origin === "link"
      ? goTo(href("game", { id: game.id }))
      : call("POST /games/{game_id}/open", { game_id: game.id }).then(
          () => goTo(href("play")),
          report,
        );
  const details = [
    game.summary,
    unusualKind(game),
    game.opening,
    ...game.notes,
    dateOf(game.time, { dateStyle: "medium", timeStyle: "short" }),
  ];
  const verdict = game.verdict;
  const review = reviewHref(game.start, game.transcript, game.color, game.id);
  const reviewable = game.transcript && (game.result || game.origin === "file");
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
      h("strong", {}, game.title),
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
