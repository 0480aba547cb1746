/** A game's review as it arrives from the server. */

import { call, messageOf } from "../shell/api.js";
import { anySignal } from "../shell/signals.js";
import { sideName } from "../shell/words.js";

/**
 * @typedef {import("../coach/frames.js").Color} Color
 * @typedef {import("../shell/routes.js").JudgementView} Judgement
 * @typedef {import("../shell/routes.js").SummaryView} Summary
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
  /** Why the review has paused: "" if it was stopped, and null if it has not. @type {string | null} */
  pause = null;
  #run = new AbortController();
  #game;
  #onChange;
  #signal;

  /**
   * @param {{start: string | null, moves: string, game_id?: string | null}} game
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
