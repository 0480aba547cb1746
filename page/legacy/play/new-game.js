/** The dialog that begins a game, from the start or from a chosen position. */

import { COLORS } from "../../board/squares";
import { call, messageOf } from "../../shell/api";
import { showFailure } from "../../shell/notices";
import { href } from "../../shell/router";
import { sideName, t } from "../../shell/words";
import { button, choice, oneAtATime, openDialog, optionsOf } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { inviteFriend } from "../together/invite.js";
import { clockChoice } from "./clocks.js";
import { RULES_OPTIONS, SIZE_OPTIONS } from "./game.js";
import { OpponentChoice } from "./opponent-choice.js";

/**
 * @import { LadderView } from "../../shell/routes"
 * @import { Setup } from "./game.js"
 */

const HANDICAPS = ["0", "1", "2", "3", "4"];

/** Open the dialog. `last` has the choices to start from, and any position to play on from. */
export const openNewGame = oneAtATime(
  async (/** @type {Setup} */ last, /** @type {(setup: Setup) => unknown} */ onStart) => {
    const address = location.hash;
    try {
      const ladder = await call("GET /ladder", {});
      if (location.hash === address) showDialog(last, ladder, onStart);
    } catch (error) {
      showFailure(messageOf(error));
    }
  },
);

/**
 * @param {Setup} last
 * @param {LadderView} ladder
 * @param {(setup: Setup) => unknown} onStart
 */
function showDialog(last, ladder, onStart) {
  const playingOn = Boolean(last.start);
  const chosen = {
    color: /** @type {string} */ (last.color),
    size: String(last.size),
    rules: String(last.rules),
    opening: last.balanced ? "balanced" : "standard",
    handicap: String(last.handicap),
  };
  /** @type {(name: keyof typeof chosen, options: [string, string][]) => HTMLFieldSetElement} */
  const field = (name, options) =>
    choice(t(`play.new.${name}`), options, chosen[name], (value) => {
      chosen[name] = value;
      update();
    });
  const cornersLabel = (/** @type {string} */ count) =>
    count === "0" ? t("play.new.none") : count;
  const fields = {
    color: field("color", optionsOf(COLORS, sideName)),
    size: field("size", SIZE_OPTIONS),
    rules: field("rules", RULES_OPTIONS),
    opening: field("opening", [
      ["standard", t("play.new.standard")],
      ["balanced", t("play.new.balanced")],
    ]),
    handicap: field("handicap", optionsOf(HANDICAPS, cornersLabel)),
  };
  const opponent = new OpponentChoice(ladder, last.level, update);
  const clock = clockChoice(last.clock);
  const note = h("div", { class: "setup-note", "aria-live": "polite" });
  const start = button(t("play.new.start"), begin, "primary");

  /** @returns {Setup} */
  function setup() {
    return {
      ...last,
      level: opponent.level,
      color: chosen.color === "white" ? "white" : "black",
      size: Number(chosen.size),
      rules: chosen.rules === "reversi" ? "reversi" : "othello",
      balanced: chosen.opening === "balanced" && !fields.opening.disabled,
      handicap: handicap(),
      clock: clock.select.value || null,
    };
  }

  function handicap() {
    return chosen.rules === "othello" ? Number(chosen.handicap) : 0;
  }

  function update() {
    opponent.offerFor(Number(chosen.size), chosen.rules);
    fields.handicap.disabled = chosen.rules !== "othello";
    fields.color.disabled = !opponent.level && playingOn;
    fields.opening.disabled = chosen.size !== "8" || chosen.rules !== "othello" || handicap() > 0;
    fill(note, ...notes(setup()));
  }

  /** @param {Setup} setup */
  function notes({ level, color, rules, balanced, handicap }) {
    const quietly = (/** @type {string} */ text) => [h("p", { class: "muted" }, text)];
    if (playingOn) return quietly(t("play.new.about_playing_on"));
    if (handicap) return quietly(t(`play.new.about_handicap.${color}`, { count: handicap }));
    if (level === "perfect" && color === "black") {
      const takeWhite = () => {
        fields.color.querySelectorAll("input")[COLORS.indexOf("white")].click();
        start.focus();
      };
      const text = t("play.new.black_loses");
      return [h("p", {}, text), button(t("play.new.take_white"), takeWhite, "small")];
    }
    if (rules === "reversi") return quietly(t("play.new.about_reversi"));
    return balanced ? quietly(t("play.new.about_balanced")) : [];
  }

  function begin() {
    dialog.close();
    onStart(setup());
  }

  function invite() {
    dialog.close();
    return inviteFriend(setup());
  }

  update();
  const more = h(
    "details",
    { class: "more-options", open: last.balanced || last.handicap > 0 || Boolean(last.clock) },
    h("summary", {}, t("play.new.more")),
    clock.element,
    fields.opening,
    fields.handicap,
    h("a", { href: href("together") }, t("together.more")),
  );
  const dialog = openDialog(
    t(playingOn ? "play.on.title" : "play.new.title"),
    opponent.element,
    playingOn
      ? fields.color
      : h("div", { class: "setup" }, fields.color, fields.size, fields.rules),
    !playingOn && more,
    note,
    playingOn ? start : h("div", { class: "starts" }, button(t("together.invite"), invite), start),
  );
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    begin();
  });
  opponent.focus();
}
