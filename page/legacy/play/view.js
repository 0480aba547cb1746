/** The play screen. */

import { preview } from "../../board/squares";
import { call, messageOf, server } from "../../shell/api";
import { href } from "../../shell/router";
import { isOn } from "../../shell/settings";
import { status } from "../../shell/status";
import { levelName, sentences, t } from "../../shell/words";
import { lit } from "../coach/frames.js";
import { reveal } from "../coach/parts.js";
import { Board, settingsChanges } from "../shell/board.js";
import { button, confirmed, settingSwitch } from "../shell/controls.js";
import { announce, fill, h, isPlainKey } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { turnButton } from "../shell/turn.js";
import { remindOfFriends } from "../together/invite.js";
import { GameClient } from "./client.js";
import { Clocks } from "./clocks.js";
import { acceptPastes, openExport, openImport } from "./files.js";
import { kindOf, lastMove, narrate, reviewHref, setupOf, whoseTurn } from "./game.js";
import { MoveList } from "./move-list.js";
import { openNewGame } from "./new-game.js";
import { playOn } from "./play-on.js";
import { ProofLine } from "./proof.js";
import { seats } from "./seats.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("../../board/board").Mark} Mark
 *
 * @typedef {object} Remark Something said about the position, until the game moves on.
 * @property {string} text
 * @property {Record<string, Mark>} [marks]
 * @property {import("../../board/arrows").Arrow[]} [arrows]
 * @property {HTMLElement[]} [actions]
 */

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { signal }) {
  new PlayScreen(root, await call("GET /games/current", {}, signal), signal);
  remindOfFriends(signal);
}

class PlayScreen {
  /** How many steps are on the board, while looking back. @type {number | null} */
  #lookingAt = null;
  /** @type {Remark | null} */
  #remark = null;
  /** The coach's, while the computer waits for an answer to it. @type {Remark | null} */
  #warning = null;
  #board;
  #client;
  #clocks;
  #title = h("h1");
  #seats = h("div", { class: "seats" });
  #status = h("div", { class: "status" });
  #opening = h("p", { class: "opening-name muted small-print" });
  #moves = new MoveList((count) => this.#lookAt(count));
  #proof;
  #outcomeSwitch = settingSwitch("show_outcome", t("play.show_outcome"));
  #tools = {
    undo: tool("undo", "u", () => this.#client.act("undo", t("play.undone"))),
    redo: tool("redo", "r", () => this.#client.act("redo", t("play.redone"))),
    hint: tool("hint", "?", () => this.#hint()),
    resign: tool("resign", null, () => this.#resign()),
  };

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(root, game, signal) {
    this.#board = new Board({
      onSquare: (square, typed) => this.#choose(square, typed),
      typeAnywhere: signal,
    });
    this.#proof = new ProofLine((step, better) => this.#showBetter(step, better), signal);
    /** @type {import("./client.js").Screen} */
    const screen = {
      changed: (before, done) => this.#changed(before, done),
      refused: (text) => this.#say({ text }),
      warned: (warning, playOn) => this.#warn(warning, playOn),
      settlesAt: () => this.#board.settlesAt,
    };
    this.#clocks = new Clocks(() => this.#client.refresh(false), signal);
    this.#client = new GameClient(game, screen, signal);
    fill(root, h("div", { class: "stage play" }, this.#board.element, this.#panel()));
    this.#listen(signal);
    this.#draw();
    this.#prove();
    this.#client.start();
  }

  #panel() {
    const open = () => openImport((game) => this.#client.open(game));
    return h(
      "div",
      { class: "panel" },
      h(
        "div",
        { class: "heading" },
        this.#title,
        button(t("play.new.title"), () => this.#newGame(), "small"),
      ),
      this.#seats,
      this.#clocks.element,
      this.#status,
      h("div", { class: "tools" }, ...Object.values(this.#tools)),
      h(
        "div",
        { class: "switches" },
        settingSwitch("show_moves", t("play.show_moves")),
        this.#outcomeSwitch,
      ),
      this.#proof.element,
      this.#opening,
      this.#moves.element,
      h(
        "div",
        { class: "files" },
        button(t("open.title"), open, "quiet small"),
        turnButton(this.#board),
        button(
          t("play.export"),
          async () => {
            await this.#client.settled;
            openExport(this.#client.game, this.#placed.length);
          },
          "quiet small",
        ),
      ),
    );
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const client = this.#client;
    const onSettings = () => {
      this.#draw();
      this.#prove();
    };
    const onVisible = () => document.hidden || client.refresh(false);
    acceptPastes((game) => client.open(game), signal);
    settingsChanges.addEventListener("change", onSettings, { signal });
    server.addEventListener("back", () => client.refresh(true), { signal });
    addEventListener("focus", onVisible, { signal });
    document.addEventListener("visibilitychange", onVisible, { signal });
    document.addEventListener("keydown", (event) => this.#shortcut(event), { signal });
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    if (!isPlainKey(event)) return;
    const key = event.key.toLowerCase();
    const tools = Object.values(this.#tools);
    if (key === "n") this.#newGame();
    else if (key === "arrowleft") this.#lookAt(this.#shown - 1);
    else if (key === "arrowright") this.#lookAt(this.#shown + 1);
    else tools.find((tool) => tool.getAttribute("aria-keyshortcuts") === key)?.click();
  }

  get #shown() {
    return this.#lookingAt ?? this.#client.game.steps.length;
  }

  /** The steps on the board, less the passes. */
  get #placed() {
    return this.#client.game.steps.slice(0, this.#shown).filter((step) => step.move !== "pass");
  }

  /**
   * @param {Game} before
   * @param {string} done
   */
  #changed(before, done) {
    this.#lookingAt = null;
    this.#remark = null;
    this.#warning = null;
    this.#draw();
    announce(sentences(done, narrate(before, this.#client.game)));
    this.#prove();
    if (this.#client.game.id !== before.id && done) {
      reveal(this.#board.element);
      this.#board.focus();
    }
  }

  #prove() {
    this.#proof.update(this.#client, this.#placed.length);
  }

  #draw() {
    const { game } = this.#client;
    const now = this.#lookingAt === null;
    const position = now ? game.position : (game.steps[this.#shown - 1]?.after ?? game.start);
    const playing = now && !game.result && !game.computer_to_move;
    const remark = this.#remark ?? (now ? this.#warning : null);
    this.#board.show({
      position,
      last: lastMove(game, this.#shown),
      showMoves: playing && isOn("show_moves"),
      readOnly: now && !playing,
      marks: remark?.marks,
      arrows: remark?.arrows,
    });
    const against = game.level
      ? t("play.against", { name: levelName(game.level) })
      : t("play.two_players");
    const unrecorded = game.level
      ? t("play.against_unrated", { name: levelName(game.level) })
      : t("play.unrecorded");
    const about = game.rated || (!game.level && game.origin === "here") ? against : unrecorded;
    fill(this.#title, kindOf(game.start), h("span", { class: "muted" }, ` · ${about}`));
    fill(this.#seats, ...seats(game, position));
    this.#clocks.show(game);
    this.#drawStatus();
    this.#moves.show(game.steps, this.#shown);
    fill(this.#opening, this.#placed.findLast((step) => step.opening)?.opening);
    this.#outcomeSwitch.hidden = game.start.size === 8;
    const able = { undo: game.can_undo, redo: game.can_redo, hint: playing, resign: !game.result };
    for (const [name, tool] of Object.entries(this.#tools)) {
      tool.setAttribute("aria-disabled", String(!able[/** @type {keyof typeof able} */ (name)]));
    }
  }

  #drawStatus() {
    const { game } = this.#client;
    const [lead, text, actions] = this.#statusParts();
    const hadFocus = this.#status.contains(document.activeElement);
    const ended = game.result && this.#lookingAt === null;
    this.#status.className = `status ${ended ? "result" : text === game.notice ? "passed" : ""}`;
    fill(
      this.#status,
      h("p", { class: "lead" }, lead),
      text && h("p", { class: "detail" }, text),
      ended && ratingChange(game),
      actions.length > 0 && h("div", { class: "actions" }, ...actions),
    );
    if (hadFocus) this.#board.focus();
  }

  /** @returns {[lead: string, text: string, actions: HTMLElement[]]} */
  #statusParts() {
    const { game } = this.#client;
    const remark = this.#remark;
    if (this.#lookingAt !== null) {
      const back = button(t("play.back"), () => this.#lookAt(game.steps.length), "small");
      return [this.#whereInGame(), remark?.text ?? "", [back, ...this.#playOn()]];
    }
    if (this.#warning)
      return [t("play.warning.title"), this.#warning.text, this.#warning.actions ?? []];
    if (game.result) {
      return [game.result.headline, remark?.text ?? game.result.detail, this.#resultActions()];
    }
    const actions =
      remark?.actions ?? (game.origin === "file" ? [...this.#review(), ...this.#playOn()] : []);
    return [whoseTurn(game), remark?.text ?? game.notice ?? guidance(game), actions];
  }

  #whereInGame() {
    const placed = this.#placed;
    return placed.length
      ? t("play.after_move", { number: placed.length, move: placed[placed.length - 1].move })
      : t("play.at_start");
  }

  #resultActions() {
    const { game } = this.#client;
    if (game.origin === "file") return [...this.#review(), ...this.#playOn()];
    const level = game.result?.next_opponent ?? null;
    const again = button(t("play.rematch"), () => this.#client.rematch(null), "primary small");
    const moveUp = () => this.#client.rematch(level);
    return [
      again,
      ...this.#review(),
      ...(level ? [button(t("play.try_level", { name: levelName(level) }), moveUp, "small")] : []),
    ];
  }

  /** Offer the position on the board as a start, except in the middle of one's own game. */
  #playOn() {
    const { start, steps, result, origin } = this.#client.game;
    const shown = steps.slice(0, this.#shown);
    if ((!result && origin !== "file") || shown[shown.length - 1]?.after.over) return [];
    const moves = shown.flatMap(({ move }) => (move === "pass" ? [] : [move])).join("");
    const act = () => playOn({ start: start.board, moves }, (setup) => this.#client.begin(setup));
    return [button(t("play.on.title"), act, "small")];
  }

  #review() {
    const { id, start, transcript, color } = this.#client.game;
    const address = reviewHref(start.board, transcript, color, id);
    return transcript ? [h("a", { class: "button small", href: address }, t("play.review"))] : [];
  }

  /** @param {Remark} remark */
  #say(remark) {
    this.#remark = remark;
    this.#draw();
    announce(remark.text);
  }

  /**
   * @param {import("./client.js").Warning} warning
   * @param {() => void} playOn
   */
  #warn({ text, squares, arrows }, playOn) {
    const carryOn = () => {
      this.#warning = null;
      this.#draw();
      playOn();
    };
    const takeBack = () => this.#client.act("undo", t("play.undone"));
    const actions = [
      button(t("play.warning.take_back"), takeBack, "primary small"),
      button(t("play.warning.play_on"), carryOn, "small"),
    ];
    this.#warning = { text, marks: lit(squares), arrows, actions };
    this.#draw();
    announce(sentences(t("play.warning.title"), text));
    actions[0].focus({ preventScroll: true });
  }

  /**
   * @param {string} square
   * @param {boolean} typed
   */
  #choose(square, typed) {
    const { steps, result, computer_to_move } = this.#client.game;
    if (this.#lookingAt !== null) {
      this.#lookAt(steps.length);
      // A click was aimed at the earlier board, and so cannot be taken for a move on this one.
      if (!typed || result || computer_to_move) return this.#say({ text: t("play.not_played") });
    }
    this.#client.move(square, (legal) => {
      if (!legal) return this.#board.refuse(square);
      this.#board.show({ position: preview(this.#client.game.position, square), last: square });
    });
  }

  /** @param {number} count */
  #lookAt(count) {
    const { steps } = this.#client.game;
    this.#lookingAt = count >= steps.length ? null : Math.max(0, count);
    this.#remark = null;
    this.#draw();
    announce(this.#whereInGame());
    this.#prove();
  }

  /**
   * @param {number} step
   * @param {string | null} better
   */
  #showBetter(step, better) {
    const played = this.#client.game.steps[step]?.move;
    this.#lookAt(step);
    /** @type {Record<string, Mark>} */
    const marks = {};
    if (played) marks[played] = { text: "✕", label: t("play.mark.played") };
    if (better) marks[better] = { kind: "ring", label: t("play.mark.better") };
    this.#say({ text: better ? t("play.proof.better", { better, played }) : "", marks });
  }

  async #hint() {
    const { seen, signal } = this.#client;
    const waiting =
      status.value.engine === "starting" ? t("shell.getting_ready") : t("shell.looking");
    this.#say({ text: waiting });
    try {
      const hint = await call("POST /games/{game_id}/hint", seen, signal);
      const { move, text, squares, arrows, motif } = hint;
      /** @type {Record<string, Mark>} */
      const marks = {};
      for (const square of squares) marks[square] = { kind: "lit" };
      marks[move] = { kind: "ring", label: t("play.mark.hint") };
      const actions = motif ? [lessonLink(motif)] : [];
      if (this.#lookingAt === null) this.#say({ text, marks, arrows, actions });
    } catch (error) {
      if (!signal.aborted) this.#say({ text: messageOf(error) });
    }
  }

  async #resign() {
    const { game } = this.#client;
    const counted = game.rated;
    const winner = game.names[(game.color ?? game.position.turn) === "black" ? "white" : "black"];
    const text = counted ? t("play.resign.loss") : t("play.resign.winner", { winner });
    const sure = await confirmed(t("play.resign.title"), text, t("play.tool.resign"));
    // Another tab may have opened another game while the question stood.
    if (sure && this.#client.game.id === game.id) this.#client.act("resign", "");
  }

  #newGame() {
    openNewGame(setupOf(this.#client.game), (setup) => this.#client.begin(setup));
  }
}

/**
 * A button under the score. It keeps the focus when it has nothing to do, as `disabled` would not.
 * @param {import("../shell/icons.js").IconName} name
 * @param {string | null} key
 * @param {() => unknown} act
 * @returns {HTMLButtonElement}
 */
function tool(name, key, act) {
  const element = h("button", { type: "button", class: "tool", "aria-keyshortcuts": key });
  element.toggleAttribute("data-repeats", name === "undo" || name === "redo");
  fill(element, icon(name), t(`play.tool.${name}`));
  element.addEventListener(
    "click",
    () => element.getAttribute("aria-disabled") === "true" || act(),
  );
  return element;
}

/** @param {Game} game */
function ratingChange({ result }) {
  if (!result?.rating) return null;
  const { value, change, text } = result.rating;
  const kind = value === null ? "unrated" : (change ?? 0) > 0 ? "up" : "";
  return h("p", { class: `rating-change ${kind}` }, text);
}

/** @param {string} motif */
function lessonLink(motif) {
  const label = t("play.lesson", { motif: t(`motif.${motif}`) });
  return h("a", { class: "small-print", href: href("learn", { lesson: motif }) }, label);
}

/**
 * Return a line for someone who may not know what to do next.
 * @param {Game} game
 */
function guidance(game) {
  if (game.computer_to_move) {
    const waiting = status.value.engine === "starting" && game.level !== "easy";
    return waiting ? t("play.guide.engine") : "";
  }
  if (game.guide) {
    return t("play.guide.perfect");
  }
  if (game.start.rules === "reversi" && Object.values(game.position.moves)[0]?.length === 0) {
    return t("play.guide.reversi");
  }
  const first = game.steps.length < 2 && game.origin === "here";
  return first ? t("play.guide.first") : "";
}
