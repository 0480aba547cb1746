/** A game's review as it arrives from the server. */

import { messageOf, post } from "../shell/api.js";

/**
 * @typedef {import("../coach/frames.js").Color} Color
 *
 * @typedef {object} Judgement
 * @property {string} move
 * @property {string} best
 * @property {number} loss
 * @property {boolean} exact
 * @property {number} black_score
 * @property {string | null} reason
 * @property {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} grade
 * @property {boolean} forced
 * @property {string | null} turning_point
 * @property {string | null} habit
 * @property {string[]} squares To light on the board after the move.
 * @property {string} line
 * @property {string} best_line
 * @property {number} point How many moves into the line the reason comes true.
 * @property {string[]} point_squares To light there.
 *
 * @typedef {object} Summary
 * @property {Record<Color, number>} lost
 * @property {Record<string, number[]>} moments Indexes of moves, for each colour and for "both".
 * @property {number[]} kept Indexes of the moves that are among the player's puzzles.
 */

export class JudgedGame {
  /** @type {Judgement[]} */
  judgements = [];
  /** There once every move is judged. @type {Summary | null} */
  summary = null;
  /** @type {Record<Color, string>} */
  names = { black: "Black", white: "White" };
  /** The player's colour, if this is a game of theirs. @type {Color | null} */
  side = null;
  /** How many moves came with the game as its opening, and so count against nobody. */
  given = 0;
  /** Why the review has paused: "" if it was stopped, and null if it has not. @type {string | null} */
  pause = null;
  #run = new AbortController();
  #game;
  #onChange;
  #signal;

  /**
   * @param {{start: string | null, moves: string}} game
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(game, onChange, signal) {
    this.#game = game;
    this.#onChange = onChange;
    this.#signal = signal;
  }

  /** Ask for judgements until all are in, or something stops it. */
  async run() {
    this.#run.abort();
    this.#run = new AbortController();
    const signal = AbortSignal.any([this.#run.signal, this.#signal]);
    this.pause = null;
    this.#onChange();
    try {
      while (!this.summary) {
        const known = this.judgements.length;
        const { judgements, ...rest } = await post("review", { ...this.#game, known }, signal);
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
