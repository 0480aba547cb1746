// @ts-nocheck
/** A game that the server referees: as its inviter, its friend, or somebody who watches. */

import { COLORS } from "../../board/squares";
import { ApiError, call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { t } from "../../shell/words";
import { button, openDialog } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { linkCard } from "./link-card.js";
import { callToGame, linkButton, nameForm, region, showGone } from "./parts.js";
import { FriendStage, resignButton, reviewButton } from "./stage.js";
import { watch } from "./watch.js";

const flat = (view) => ({ ...view, ...view.friend, start: view.frames[0].position.board });

/** @import { SharedView } from "../shell/routes.js" */

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const key = { game_id: params.get("id") ?? "none" };
  const [first, { network }] = await Promise.all([
    call("GET /games/{game_id}", key, signal),
    call("GET /together", {}, signal),
  ]);
  let game = flat(first);
  let trouble = "";
  let watchingRoom = false;

  /**
   * Show a call's outcome. One that came too late has been overtaken by what the stream shows.
   * @param {Promise<SharedView>} request
   */
  const settle = (request) =>
    request.then(adopt, (error) => {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      return call("GET /games/{game_id}", key, signal).then(adopt);
    });
  const report = (/** @type {unknown} */ error) => signal.aborted || stage.say(messageOf(error));
  const act = (/** @type {Promise<SharedView>} */ request) => settle(request).catch(report);
  const seen = () => ({ ...key, revision: game.revision });
  const join = (/** @type {string} */ name) =>
    act(call("POST /games/{game_id}/join", { ...key, name }));

  const seating = region(h("div", { class: "stack" }), (/** @type {string} */ role) => {
    if (role === "invited") return [nameForm(t("together.own_name"), t("together.join"), join)];
    if (role !== "inviter") return [];
    const withdraw = () =>
      call("POST /games/{game_id}/withdraw", key).then(
        () => location.replace(href("play")),
        report,
      );
    return [
      linkCard(t("together.invitation"), href("game", { id: game.id }), network),
      nameForm(t("together.own_name"), null, join, game.own_name),
      button(t("together.withdraw"), withdraw, "quiet small"),
    ];
  });
  const offers = region(h("div", { class: "offer" }), offerParts);
  const actions = region(h("div", { class: "actions" }), actionParts);
  const stage = new FriendStage(
    {
      move: (move) => settle(call("POST /games/{game_id}/move", { ...seen(), move })),
      timeUp: () => call("GET /games/{game_id}", key, signal).then(adopt, () => {}),
      parts: [seating.element, offers.element, actions.element],
    },
    signal,
  );

  /** @param {SharedView["offer"]} offer */
  function offerParts(offer) {
    if (!offer) return [];
    const { kind, by } = offer;
    const answer = (/** @type {boolean} */ accept) => () =>
      act(call("POST /games/{game_id}/answer", { ...key, kind, accept }));
    if (by === game.color) {
      const asked = h("p", {}, t(`together.asked.${kind}`));
      return [asked, button(t("together.never_mind"), answer(false), "quiet small")];
    }
    const text = t(`together.offered.${kind}`, { name: game.names[by] });
    announce(text);
    return [
      h("p", {}, text),
      game.color && button(t("together.accept"), answer(true), "primary small"),
      game.color && button(t("together.decline"), answer(false), "small"),
    ];
  }

  /** @param {unknown} _changes */
  function actionParts(_changes) {
    const { result, color, proposals, rematch, room, open_seat, decides } = game;
    const propose = proposals.map((kind) => {
      const send = () => act(call("POST /games/{game_id}/offer", { ...seen(), kind }));
      return button(t(`together.propose.${kind}`), send, result ? "primary small" : "small");
    });
    const resign = () => act(call("POST /games/{game_id}/resign", key));
    return [
      ...propose,
      color && !result && !open_seat && resignButton(resign),
      rematch && linkButton(t("together.to_rematch"), href("game", { id: rematch }), "primary"),
      result && reviewButton(game),
      decides && !result && button(t("together.decide"), decide, "small"),
      room &&
        linkButton(t("together.back_to_room"), href("room", { id: room }), result ? "" : "quiet"),
    ];
  }

  function decide() {
    const award = (/** @type {"black" | "white" | "draw"} */ winner, /** @type {string} */ label) =>
      button(label, () => {
        dialog.close();
        return call("POST /games/{game_id}/decide", { ...key, winner }).catch(report);
      });
    const wins = COLORS.map((color) => award(color, t("game.wins", { name: game.names[color] })));
    const dialog = openDialog(
      t("together.decide"),
      h("p", {}, t("together.decide_text")),
      h("div", { class: "actions" }, ...wins, award("draw", t("game.draw"))),
    );
  }

  /** @param {SharedView} next */
  function adopt(next) {
    if (signal.aborted || next.serial < game.serial) return;
    const before = game;
    game = flat(next);
    draw();
    if (game.rematch && !before.rematch) location.hash = href("game", { id: game.rematch });
    else if (game.transcript.length < before.transcript.length) stage.say(t("together.taken_back"));
    else if (game.color && before.offer?.by === game.color && !game.offer) {
      if (game.revision === before.revision) stage.say(t("together.not_agreed"));
    }
  }

  function draw() {
    const { color, open_seat, result, room } = game;
    const absent = game.away.find((side) => side !== color);
    const away = absent && t("together.away", { name: game.names[absent] });
    const inviting = open_seat && color && t("together.send_invitation");
    stage.show(
      game,
      trouble || inviting || away || (color || open_seat ? "" : t("together.watching")),
    );
    seating.show(open_seat ? (color ? "inviter" : "invited") : "");
    offers.show(game.offer);
    actions.show([game.proposals, game.rematch, result, color, open_seat]);
    if (room && color && result && !watchingRoom) {
      watchingRoom = true; // The next round may begin while this game is still on the screen.
      const changed = (/** @type {{game: string | null}} */ view) => callToGame(view.game);
      watch("GET /rooms/{room_id}", { room_id: room }, { changed }, signal);
    }
  }

  /** @param {string | null} reason */
  function connected(reason) {
    if (trouble === (reason ?? "")) return;
    trouble = reason ?? "";
    draw();
  }

  fill(root, stage.element);
  callToGame(game.id);
  draw();
  const gone = (/** @type {string} */ why) => showGone(root, why);
  watch("GET /games/{game_id}", key, { changed: adopt, connected, gone }, signal);
}
