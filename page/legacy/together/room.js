/** A club room, for its owner and its members. */

import { call, messageOf } from "../../shell/api";
import { saveFile } from "../../shell/files";
import { setNotice, showFailure } from "../../shell/notices";
import { href } from "../../shell/router";
import { t } from "../../shell/words";
import { callToGame } from "../../ui/games/friends";
import { clockName } from "../play/clocks.js";
import { kindOf } from "../play/game.js";
import { button, confirmed } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { linkCard } from "./link-card.js";
import { linkButton, nameForm, region, showGone } from "./parts.js";
import { playersCard } from "./room-players.js";
import { askForPuzzle, puzzleCard } from "./room-puzzle.js";
import { askForTournament, tournamentCard } from "./room-tournament.js";
import { watch } from "./watch.js";

/**
 * @import { RoomView } from "../../shell/routes"
 *
 * @typedef {object} Room What the parts of the screen have of the room.
 * @property {{room_id: string}} key
 * @property {() => RoomView} view
 * @property {(view: RoomView) => void} adopt
 * @property {(request: Promise<RoomView>) => Promise<void>} act Shows the outcome, or the error.
 */

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const key = { room_id: params.get("id") ?? "none" };
  const [first, { network }] = await Promise.all([
    call("GET /rooms/{room_id}", key, signal),
    call("GET /together", {}, signal),
  ]);
  let view = first;
  const report = (/** @type {unknown} */ error) => showFailure(messageOf(error));
  /** @type {Room} */
  const room = { key, view: () => view, adopt, act: (request) => request.then(adopt, report) };

  const joining = region(h("section", { class: "card" }), (/** @type {string} */ standing) => {
    if (standing === "removed") return [h("p", {}, t("room.removed"))];
    if (standing === "member") return [];
    const problem = h("p", { class: "error", role: "alert" });
    const join = (/** @type {string} */ name) =>
      call("POST /rooms/{room_id}/join", { ...key, name }).then(adopt, (error) =>
        fill(problem, messageOf(error)),
      );
    const form = [nameForm(t("room.own_name"), t("together.join"), join), problem];
    return view.owner ? [h("details", {}, h("summary", {}, t("room.play_too")), ...form)] : form;
  });
  const ownGame = region(h("div"), (/** @type {string | null} */ id) => [
    id && linkButton(t("room.your_game"), href("game", { id }), "primary"),
  ]);
  const controls = region(h("div", { class: "actions" }), (/** @type {boolean} */ running) => [
    !running && button(t("room.tournament.new"), () => askForTournament(room), "small"),
    button(t("room.puzzle.new"), () => askForPuzzle(room), "small"),
    linkButton(t("room.boards"), href("boards", { id: view.id })),
    button(t("room.download_games"), downloadGames, "small"),
    button(t("room.close"), close, "quiet small"),
  ]);
  const cards = [puzzleCard(room, signal), tournamentCard(room), playersCard(room)];

  function downloadGames() {
    return call("GET /rooms/{room_id}/games", key).then(saveFile, report);
  }

  async function close() {
    if (!(await confirmed(t("room.close_title"), t("room.close_text"), t("room.close")))) return;
    await call("DELETE /rooms/{room_id}", key).then(
      () => location.replace(href("together")),
      report,
    );
  }

  /** @param {RoomView} next */
  function adopt(next) {
    if (signal.aborted || next.serial < view.serial) return;
    view = next;
    joining.show(view.removed ? "removed" : view.you ? "member" : "outside");
    ownGame.show(view.game);
    controls.show(view.tournament !== null);
    for (const card of cards) card.update();
    callToGame(view.game);
  }

  const terms = [kindOf(view), view.clock && clockName(view.clock)].filter(Boolean).join(" · ");
  const code = h(
    "details",
    { class: "card room-code", open: !view.tournament && !view.puzzle },
    h("summary", {}, t("room.invite")),
    view.owner && linkCard(t("room.link"), href("room", { id: view.id }), network),
  );
  fill(
    root,
    h(
      "div",
      { class: "sheet together" },
      h("header", {}, h("h1", {}, h("bdi", {}, view.name)), h("p", { class: "muted" }, terms)),
      ownGame.element,
      view.owner && controls.element,
      view.owner ? code : joining.element,
      ...cards.map((card) => card.element),
      view.owner && joining.element,
    ),
  );
  adopt(view);
  const connected = (/** @type {string | null} */ trouble) => setNotice("room", trouble);
  signal.addEventListener("abort", () => connected(null));
  const gone = (/** @type {string} */ why) => showGone(root, why);
  watch("GET /rooms/{room_id}", key, { changed: adopt, connected, gone }, signal);
}
