// @ts-nocheck
/** A game played by link. The address is a friend's link, or just names a game on this device. */

import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { t } from "../../shell/words";
import { oneAtATime } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { linkCard } from "./link-card.js";
import { nameForm, region } from "./parts.js";
import { FriendStage, resignButton, reviewButton } from "./stage.js";

const flat = (view) => ({ ...view, ...view.friend, start: view.frames[0].position.board });

/** @import { LinkView } from "../shell/routes.js" */

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const key = { game_id: params.get("game") ?? "none" };
  const sent = Object.fromEntries([...params].filter(([name]) => name !== "join_as"));
  let game = await (params.has("to")
    ? call("POST /links", sent, signal)
    : call("GET /games/{game_id}", key, signal));

  const act = (/** @type {Promise<LinkView>} */ request) =>
    request.then(adopt, (error) => stage.say(messageOf(error)));
  const join = oneAtATime((/** @type {string} */ join_as) =>
    act(call("POST /links", { ...sent, join_as })),
  );
  const rename = (/** @type {string} */ name) =>
    act(call("POST /games/{game_id}/join", { ...key, name }));
  const isFirst = () => game.transcript.length <= (game.color === "black" ? 2 : 0);

  const sending = region(h("div"), (/** @type {string | null} */ link) => {
    const label = t(isFirst() ? "together.invitation" : "together.link.label");
    return [link && linkCard(label, `#/link?${link}`, null)];
  });
  const naming = region(h("div"), (/** @type {string} */ role) => [
    role === "invited" && nameForm(t("together.own_name"), t("together.join"), join),
    role === "inviter" && nameForm(t("together.own_name"), null, rename, game.own_name),
  ]);
  const actions = region(h("div", { class: "actions" }), (/** @type {unknown} */ _changes) => [
    game.result && reviewButton(game),
    game.color &&
      !game.result &&
      resignButton(() => act(call("POST /games/{game_id}/resign", key))),
  ]);
  const pasting = pasteField();
  /** @param {string} move */
  const move = (move) =>
    call("POST /games/{game_id}/move", { ...key, revision: game.revision, move }).then(adopt);
  const parts = [sending.element, naming.element, pasting, actions.element];
  const stage = new FriendStage({ move, parts }, signal);

  /** @param {LinkView} next */
  function adopt(next) {
    if (signal.aborted) return;
    game = flat(next);
    const { link, result, open_seat } = game;
    if (!open_seat) history.replaceState(null, "", href("link", { game: game.record_id }));
    stage.show(game, open_seat ? "" : t(link ? "together.link.send" : "together.link.move_first"));
    if (link && result) stage.say(t("together.link.send_result", { result: result.detail }));
    sending.show(link);
    naming.show(open_seat ? "invited" : isFirst() && !result ? "inviter" : "");
    actions.show([result, open_seat]);
    pasting.hidden = !link || result !== null;
  }

  // The friend's answer often opens in another tab.
  const catchUp = () =>
    document.hidden || game.open_seat || act(call("GET /games/{game_id}", key, signal));
  document.addEventListener("visibilitychange", catchUp, { signal });
  fill(root, stage.element);
  adopt(game);
}

/** On some phones a link opens in the browser, while the game is kept in the installed app. */
function pasteField() {
  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    const address = target.value.match(/#\/link\?\S+/);
    if (address) location.hash = address[0];
  }
  const input = h("input", { oninput, inputmode: "url", autocomplete: "off" });
  return h("label", { class: "field" }, h("span", {}, t("together.link.paste")), input);
}
