/** The open game, kept in step with the server. It draws nothing. */

import { prefersStillness } from "../../board/motion";
import { ApiError, call, messageOf } from "../../shell/api";
import { isOn } from "../../shell/settings";
import { status } from "../../shell/status";
import { t } from "../../shell/words";
import { sleep } from "../shell/dom.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("../../shell/routes").Advice} Warning
 */

const PAUSE_MS = 380;
const PASS_PAUSE_MS = 1300;
const RETRY_MS = 3000;

/**
 * @typedef {object} Screen
 * @property {(before: Game, done: string) => void} changed `done` names what was done, if not a move.
 * @property {(message: string) => void} refused
 * @property {(warning: Warning, playOn: () => void) => void} warned
 * @property {() => number} settlesAt When the discs will have stopped moving.
 */

export class GameClient {
  /** Aborted as soon as the game moves on, so that a late answer about it is dropped. */
  #untilChange = new AbortController();
  #queue = Promise.resolve();
  #screen;
  #leaving;

  /**
   * @param {Game} game
   * @param {Screen} screen
   * @param {AbortSignal} leaving
   */
  constructor(game, screen, leaving) {
    this.game = game;
    this.#screen = screen;
    this.#leaving = leaving;
    leaving.addEventListener("abort", () => this.#untilChange.abort());
  }

  get signal() {
    return this.#untilChange.signal;
  }

  /** The arguments that name the game as it is shown. */
  get seen() {
    return { game_id: this.game.id, revision: this.game.revision };
  }

  /** Resolves when every move that is drawn has been confirmed or refused. */
  get settled() {
    return this.#queue;
  }

  /** Let the computer move, if it is its turn. */
  start() {
    if (this.game.computer_to_move) this.#reply();
  }

  /**
   * Play on a square. The server says why if it cannot be done.
   * @param {string} move
   * @param {(legal: boolean) => void} drawAtOnce
   */
  move(move, drawAtOnce) {
    this.#enqueue(async () => {
      if (this.game.computer_to_move || this.game.result) return;
      const legal = move in this.game.position.moves;
      drawAtOnce(legal);
      if (legal) this.#untilChange.abort();
      this.#adopt(await call("POST /games/{game_id}/move", { ...this.seen, move }), "");
      // If the computer must pass there is no reply to hold, but the move can still be taken back.
      const passed = this.game.level && !this.game.computer_to_move && !this.game.result;
      if (passed) this.#coach(this.signal).catch(() => {});
    });
  }

  /**
   * @param {"undo" | "redo" | "resign"} action
   * @param {string} done
   */
  act(action, done) {
    this.#enqueue(async () => {
      const route = /** @type {const} */ (`POST /games/{game_id}/${action}`);
      const { id, computer_to_move } = this.game;
      this.#untilChange.abort();
      const next = await call(route, this.seen).catch(async (error) => {
        // The computer's move may be saved but not yet shown, and the player still means to resign.
        const unseen = action === "resign" && computer_to_move && isConflict(error);
        const latest = unseen ? await call("GET /games/current") : null;
        if (latest?.id !== id) throw error;
        return call(route, { game_id: id, revision: latest.revision });
      });
      this.#adopt(next, done);
    });
  }

  /** @param {import("./game.js").Setup} setup */
  begin(setup) {
    this.#enqueue(async () => this.#adopt(await call("POST /games", setup), t("play.began")));
  }

  /** @param {string | null} level Another opponent, or null for the same. */
  rematch(level) {
    const again = { game_id: this.game.id, level };
    this.#enqueue(async () =>
      this.#adopt(await call("POST /games/{game_id}/rematch", again), t("play.began")),
    );
  }

  /**
   * Show a game that the server has just opened.
   * @param {Game} game
   */
  open(game) {
    this.#enqueue(async () => this.#adopt(game, t("play.opened")));
  }

  /**
   * Catch up with what another tab has done, or with a server that has come back.
   * @param {boolean} always Whether to start afresh even if the game is as it was.
   */
  refresh(always) {
    this.#enqueue(async () => {
      if (!always && this.game.computer_to_move) return;
      const game = await call("GET /games/current");
      const same = game.id === this.game.id && game.revision === this.game.revision;
      if (always || !same) this.#adopt(game, "");
    });
  }

  /**
   * Changes go one at a time, so that each names the revision left by the one before.
   * @param {() => Promise<void>} change
   */
  #enqueue(change) {
    this.#queue = this.#queue.then(change).catch((error) => this.#recover(error));
  }

  /** @param {unknown} error */
  async #recover(error) {
    const latest = isConflict(error) && (await call("GET /games/current").catch(() => null));
    if (latest || this.signal.aborted) this.#adopt(latest || this.game, "");
    this.#screen.refused(messageOf(error));
  }

  /**
   * @param {Game} game
   * @param {string} done
   */
  #adopt(game, done) {
    if (this.#leaving.aborted) return;
    const before = this.game;
    this.#untilChange.abort();
    this.#untilChange = new AbortController();
    this.game = game;
    this.#screen.changed(before, done);
    this.start();
  }

  /**
   * Hold the computer's reply while the coach has a warning that the player has yet to answer.
   * @param {AbortSignal} signal
   */
  async #coach(signal) {
    if (!isOn("coach") || status.value.engine !== "ready") return;
    const { warning } = await call("POST /games/{game_id}/warning", this.seen, signal);
    if (warning) await new Promise((playOn) => this.#screen.warned(warning, () => playOn(null)));
  }

  async #reply() {
    const { signal } = this;
    const flipping = Math.max(0, this.#screen.settlesAt() - performance.now());
    const rest = this.game.notice ? PASS_PAUSE_MS : prefersStillness() ? 600 : PAUSE_MS;
    const pause = sleep(flipping + rest);
    try {
      await this.#coach(signal);
      if (this.game.clock) await pause; // The player's time runs as soon as the reply is made.
      const next = await call("POST /games/{game_id}/reply", this.seen, signal);
      await pause;
      if (!signal.aborted) this.#adopt(next, "");
    } catch (error) {
      if (signal.aborted) return;
      if (isConflict(error)) return this.refresh(true);
      this.#screen.refused(messageOf(error));
      await sleep(RETRY_MS);
      if (!signal.aborted) this.#reply();
    }
  }
}

/** @param {unknown} error */
function isConflict(error) {
  return error instanceof ApiError && error.status === 409;
}
