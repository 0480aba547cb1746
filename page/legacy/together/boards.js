/** All of a room's boards at once, and the standings, for a projector. */

import { call } from "../../shell/api";
import { href } from "../../shell/router";
import { t } from "../../shell/words";
import { Clocks } from "../play/clocks.js";
import { seats } from "../play/seats.js";
import { Board } from "../shell/board.js";
import { fill, h } from "../shell/dom.js";
import { anySignal } from "../shell/signals.js";
import { linkButton, region, showGone } from "./parts.js";
import { standingsTable } from "./room-tournament.js";
import { watch } from "./watch.js";

/** @import { BoardsView, BoardView, TournamentView } from "../../shell/routes" */

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const key = { room_id: params.get("id") ?? "none" };
  const { id, name } = await call("GET /rooms/{room_id}", key, signal);
  const grid = h("div", { class: "wall" });
  const none = h("p", { class: "muted" }, t("room.no_boards"));
  const table = region(
    h("div", { class: "card" }),
    (/** @type {TournamentView | null} */ played) => [played && standingsTable(played, null)],
  );
  /** @type {Map<string, ReturnType<typeof tile>>} */
  const tiles = new Map();
  const timeUp = () => call("GET /rooms/{room_id}/boards", key, signal).then(show, () => {});

  /** @param {BoardsView} view */
  function show({ boards }) {
    for (const [game, old] of tiles) {
      if (game in boards) continue;
      old.remove();
      tiles.delete(game);
    }
    for (const [game, view] of Object.entries(boards)) {
      const shown = tiles.get(game) ?? tile(game, timeUp, signal);
      if (!tiles.has(game)) grid.append(shown.element);
      tiles.set(game, shown);
      shown.show(view);
    }
    none.hidden = tiles.size > 0;
    // About twice as many across as down suits a wide screen.
    const across = Math.min(tiles.size, Math.ceil(Math.sqrt(2 * tiles.size))) || 1;
    grid.style.setProperty("--across", String(across));
    grid.style.setProperty("--down", String(Math.ceil(tiles.size / across) || 1));
  }

  const back = linkButton(t("together.back_to_room"), href("room", { id }));
  const heading = h("div", { class: "heading" }, h("h1", {}, h("bdi", {}, name)), back);
  fill(root, h("div", { class: "sheet together projector" }, heading, none, grid, table.element));
  const gone = (/** @type {string} */ why) => showGone(root, why);
  watch("GET /rooms/{room_id}/boards", key, { changed: show, gone }, signal);
  watch("GET /rooms/{room_id}", key, { changed: (room) => table.show(room.tournament) }, signal);
}

/**
 * @param {string} id
 * @param {() => unknown} timeUp
 * @param {AbortSignal} leaving
 */
function tile(id, timeUp, leaving) {
  const removed = new AbortController();
  const board = new Board({ silent: true });
  const clocks = new Clocks(timeUp, anySignal(leaving, removed.signal));
  const score = h("a", { class: "seats", href: href("game", { id }) });
  const result = h("p");
  const element = h("div", {}, board.element, score, clocks.element, result);
  let revision = -1;
  return {
    element,
    show(/** @type {BoardView} */ game) {
      clocks.show(game);
      if (game.revision === revision) return;
      revision = game.revision;
      board.show({ position: game.position, last: game.last, readOnly: true });
      fill(score, ...seats(game, game.position));
      fill(result, game.result?.headline);
    },
    remove() {
      removed.abort();
      element.remove();
    },
  };
}
