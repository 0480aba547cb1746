/** A game's review as it arrives from the server. */

import { call, messageOf } from "../../shell/api";
import { sideName } from "../../shell/words";
import { anySignal } from "../shell/signals.js";

/**
 * @typedef {import("../coach/frames.js").Color} Color
 * @typedef {import("../../shell/routes").JudgementView} Judgement
 * @typedef {import("../../shell/routes").SummaryView} Summary
 */

export class JudgedGame {
  /** @type {Judgement[]} */
  judgements = [];
  /** There once every move is judged. @type {Summary | null} */
  summary = null;
  /** @type {Record<Color, string>} */
  names = { black: sideName("black"), white: sideName("white") };
  /** The player's colour, if this is a game of theirs. @type {Color | null} */
  side = null;
  /** How many moves came with the game as its opening, and so count against nobody. */
  given = 0;
  /** The game's id, if it came from a file. @type {string | null} */
  imported = null;
  /** The seconds that each move took, where known. @type {readonly (number | null)[]} */
  times = [];
  /** The version of the engine that judged it, if recorded. @type {number | null} */
  engine = null;
  outdated = false;
  /** Why the review has paused: "" if it was stopped, and null if it has not. @type {string | null} */
  pause = null;
  #run = new AbortController();
  #game;
  #onChange;
  #signal;

  /**
   * @param {{start: string | null, moves: string, game_id?: string | null, given?: number}} game
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(game, onChange, signal) {
    this.#game = game;
    this.#onChange = onChange;
    this.#signal = signal;
  }

  /** Black's chance to win after each move, in percent. It is a guess until the skills are known. */
  get chances() {
    return this.summary?.chances ?? this.judgements.map((each) => each.black_chance);
  }

  /**
   * Return the judgement of the last of `at` moves, if there is something to blame in it.
   * @param {number} at
   */
  fault(at) {
    const judged = this.judgements[at - 1];
    return judged?.reason && at > this.given ? judged : null;
  }

  /**
   * Return the praise for the last of `at` moves, if it has any.
   * @param {number} at
   */
  find(at) {
    return this.summary?.finds.find(({ index }) => index === at - 1);
  }

  /** @param {Color | null} side The side that the player had in a game from a file. */
  async markOwn(side) {
    await call("POST /games/{game_id}/side", { game_id: this.imported ?? "", side });
    // Asking for the summary again keeps that side's mistakes for practice.
    const known = this.judgements.length;
    const { summary } = await call("POST /review", { ...this.#game, known }, this.#signal);
    Object.assign(this, { side, summary });
    this.#onChange();
  }

  /** Have today's engine judge the game afresh. */
  async redo() {
    await call("DELETE /review", { start: this.#game.start, moves: this.#game.moves });
    Object.assign(this, { judgements: [], summary: null, outdated: false });
    await this.run();
  }

  /** Ask for judgements until all are in, or something stops it. */
  async run() {
    this.#run.abort();
    this.#run = new AbortController();
    const signal = anySignal(this.#run.signal, this.#signal);
    this.pause = null;
    this.#onChange();
    try {
      while (!this.summary) {
        const known = this.judgements.length;
        const { judgements, ...rest } = await call(
          "POST /review",
          { ...this.#game, known },
          signal,
        );
        this.judgements.push(...judgements);
        Object.assign(this, rest);
        this.#onChange();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.pause = messageOf(error);
      this.#onChange();
    }
  }

  stop() {
    this.#run.abort();
    this.pause = "";
    this.#onChange();
  }
}
