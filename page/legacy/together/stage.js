// @ts-nocheck
/** The board, score and status of a game with a friend, however its moves travel. */

import { preview } from "../../board/squares";
import { messageOf } from "../../shell/api";
import { isOn } from "../../shell/settings";
import { sentences, t } from "../../shell/words";
import { Clocks, clockName } from "../play/clocks.js";
import { kindOf, reviewHref } from "../play/game.js";
import { seats } from "../play/seats.js";
import { Board, settingsChanges } from "../shell/board.js";
import { button, confirmed } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { linkButton } from "./parts.js";

/** @import { FriendlyView } from "../../shell/routes" */

export class FriendStage {
  /** @type {FriendlyView | undefined} */
  #game;
  #board;
  #clocks;
  #title = h("h1");
  #seats = h("div", { class: "seats" });
  #lead = h("p", { class: "lead" });
  #detail = h("p", { class: "detail" });
  #status = h("div", { class: "status" }, this.#lead, this.#detail);
  #remark = "";
  #note = "";
  /** A move that is drawn, but not yet confirmed. @type {string | null} */
  #sending = null;

  /**
   * @param {object} screen
   * @param {(square: string) => Promise<unknown>} screen.move
   * @param {() => unknown} [screen.timeUp]
   * @param {HTMLElement[]} screen.parts What goes below the status.
   * @param {AbortSignal} signal
   */
  constructor({ move, timeUp = () => {}, parts }, signal) {
    this.#board = new Board({ onSquare: (to) => this.#play(to, move), typeAnywhere: signal });
    this.#clocks = new Clocks(timeUp, signal);
    const heading = h("div", { class: "heading" }, this.#title);
    const top = [heading, this.#seats, this.#clocks.element, this.#status];
    const panel = h("div", { class: "panel" }, ...top, ...parts);
    this.element = h("div", { class: "stage play friend" }, this.#board.element, panel);
    settingsChanges.addEventListener("change", () => this.#draw(), { signal });
  }

  get settlesAt() {
    return this.#board.settlesAt;
  }

  /**
   * @param {FriendlyView} game
   * @param {string} [note] Said under the turn, if there is nothing more pressing.
   */
  show(game, note = "") {
    const before = this.#game;
    this.#game = game;
    this.#note = note;
    const changed = before?.revision !== game.revision || before?.open_seat !== game.open_seat;
    if (changed) [this.#remark, this.#sending] = ["", null];
    this.#draw();
    if (before && changed) announce(narration(before, game));
  }

  /**
   * Say something, until the game moves on.
   * @param {string} text
   */
  say(text) {
    this.#remark = text;
    this.#draw();
    announce(text);
  }

  /**
   * @param {string} square
   * @param {(square: string) => Promise<unknown>} send
   */
  async #play(square, send) {
    if (this.#sending) return;
    if (this.#game?.position.moves[square]) this.#sending = square;
    else this.#board.refuse(square);
    this.#draw();
    const failure = await send(square).then(() => null, messageOf);
    this.#sending = null;
    if (failure) this.say(failure);
    else this.#draw();
  }

  #draw() {
    const game = this.#game;
    if (!game) return;
    const { position, result, clock } = game;
    const toMove = isOwnTurn(game) && !this.#sending;
    this.#board.show({
      position: this.#sending ? preview(position, this.#sending) : position,
      last: this.#sending ?? game.last,
      showMoves: toMove && isOn("show_moves"),
      readOnly: !toMove,
    });
    const terms = clock && h("span", { class: "muted" }, ` · ${clockName(clock.control)}`);
    fill(this.#title, kindOf(position), terms);
    fill(this.#seats, ...seats(game, position));
    this.#clocks.show(game);
    const waits = clock && !clock.running && !game.open_seat ? t("clock.starts_later") : "";
    const passed = !this.#remark && game.notice;
    this.element.classList.toggle("unbegun", Boolean(game.open_seat));
    this.#status.className = `status ${result ? "result" : passed ? "passed" : ""}`;
    fill(this.#lead, lead(game));
    fill(this.#detail, this.#remark || result?.detail || game.notice || this.#note || waits);
  }
}

/** @param {FriendlyView} game */
function isOwnTurn({ color, position, result, open_seat }) {
  return color === position.turn && !result && !open_seat;
}

/** @param {FriendlyView} game */
function lead(game) {
  if (game.result) return game.result.headline;
  if (game.open_seat) {
    return game.color ? t("together.waiting") : t(`together.invited.${game.open_seat}`);
  }
  const name = game.names[game.position.turn];
  return isOwnTurn(game) ? t("play.your_turn") : t("play.to_move", { name });
}

/**
 * @param {FriendlyView} before
 * @param {FriendlyView} game
 */
function narration(before, game) {
  const step = game.transcript.length > before.transcript.length && game.frames.at(-1);
  const { color, move, flips } = step || { color: game.position.turn, move: "", flips: [] };
  const { black, white } = game.position.counts;
  const said = { name: game.names[color], move, count: flips.length, flips };
  return sentences(
    step && t(flips.length ? "play.flipped" : "play.played", said),
    t("line.counts", { black, white }),
    game.notice ?? t("shell.spoken", { heading: lead(game) }),
    game.result?.detail,
  );
}

/** @param {() => unknown} resign */
export function resignButton(resign) {
  const ask = () => confirmed(t("play.resign.title"), t("together.resign"), t("play.tool.resign"));
  return button(t("play.tool.resign"), async () => (await ask()) && resign(), "small");
}

/** @param {Pick<FriendlyView, "start" | "transcript" | "color" | "record_id">} game */
export function reviewButton({ start, transcript, color, record_id }) {
  return (
    transcript && linkButton(t("play.review"), reviewHref(start, transcript, color, record_id))
  );
}
