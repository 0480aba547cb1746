/** The player's games with friends, their rooms, and the form that opens a room. */

import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { t } from "../../shell/words";
import { clockChoice } from "../play/clocks.js";
import { SIZE_OPTIONS } from "../play/game.js";
import { button, choice, oneAtATime } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { inviteFriend } from "./invite.js";

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { signal }) {
  const { network, owner, games, rooms } = await call("GET /together", {}, signal);
  const item = (/** @type {string} */ path, /** @type {string} */ id, /** @type {string} */ text) =>
    h("li", {}, h("a", { href: href(path, { id }) }, text));
  const gameItems = games.map(({ id, against, to_move }) => {
    const name = against ?? "";
    const text = to_move
      ? t("together.against_to_move", { name })
      : t("together.against", { name });
    return item("game", id, against ? text : t("together.unanswered"));
  });
  const invite = () =>
    inviteFriend({
      level: null,
      color: "black",
      size: 8,
      rules: "othello",
      balanced: false,
      handicap: 0,
    });
  fill(
    root,
    h(
      "div",
      { class: "sheet together" },
      h("h1", {}, t("together.title")),
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, t("together.your_games")),
        games.length > 0 && h("ul", {}, ...gameItems),
        !network && h("p", { class: "muted" }, t("together.link.in_record")),
        h("div", {}, button(t("together.invite"), invite)),
      ),
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, t("together.rooms")),
        h("p", { class: "muted" }, t("together.about_rooms")),
        rooms.length > 0 && h("ul", {}, ...rooms.map(({ id, name }) => item("room", id, name))),
        network && owner && roomForm(),
        !(network && owner) && h("p", {}, t(network ? "room.ask_owner" : "room.needs_server")),
      ),
    ),
  );
}

function roomForm() {
  let size = 8;
  const name = h("input", { value: t("room.title"), maxlength: 40, required: true, dir: "auto" });
  const clock = clockChoice(null);
  const problem = h("p", { class: "error", role: "alert" });
  const open = oneAtATime(async () => {
    try {
      const terms = { name: name.value, size, clock: clock.select.value || null };
      location.hash = href("room", { id: (await call("POST /rooms", terms)).id });
    } catch (error) {
      fill(problem, messageOf(error));
    }
  });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    open();
  }
  return h(
    "form",
    { class: "stack", onsubmit },
    h("label", { class: "field" }, h("span", {}, t("room.name")), name),
    choice(t("play.new.size"), SIZE_OPTIONS, "8", (chosen) => {
      size = Number(chosen);
    }),
    clock.element,
    h("div", {}, h("button", { class: "button primary" }, t("together.club"))),
    problem,
  );
}
