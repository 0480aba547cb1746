/** Guess the move: replay a game as one side, scored against its player and the engine. */

import { preview } from "../../board/squares";
import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { isOn } from "../../shell/settings";
import { sentences, sideName, t } from "../../shell/words";
import { aftermath, fetchFrames, lit, narrate } from "../coach/frames.js";
import { actions, linkButton, refill, reveal, waiting } from "../coach/parts.js";
import { lessonLink } from "../coach/study.js";
import { Board } from "../shell/board.js";
import { button } from "../shell/controls.js";
import { announce, fill, h, sleep } from "../shell/dom.js";
import { gameChoice, sideChoice } from "./guess-choice.js";

/**
 * @import { Frame, GuessView } from "../../shell/routes"
 * @typedef {Pick<GuessView, "guess" | "played">} Result
 */

const MOVE_MS = 700;

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const game = { start: params.get("start"), moves: params.get("moves") ?? "" };
  if (!game.moves) return fill(root, await gameChoice(signal));
  const frames = await fetchFrames(game, signal);
  const side = params.get("side");
  if (side === "black" || side === "white") new GuessScreen(root, game, frames, side, signal);
  else fill(root, sideChoice(game));
}

class GuessScreen {
  /** The guesses so far. The browser's history keeps them over a reload. @type {Result[]} */
  #results = history.state?.guesses ?? [];
  #asking = false;
  #count = h("span", { class: "tag" });
  #comment = h("div", { class: "comment" });
  #score = h("div", { class: "score" });
  #board;
  #frames;
  #game;
  #side;
  #signal;
  /** The indexes of the frames in which the side has a choice to make. */
  #turns;

  /**
   * @param {HTMLElement} root
   * @param {{start: string | null, moves: string}} game
   * @param {Frame[]} frames
   * @param {"black" | "white"} side
   * @param {AbortSignal} signal
   */
  constructor(root, game, frames, side, signal) {
    this.#game = game;
    this.#frames = frames;
    this.#side = side;
    this.#signal = signal;
    this.#turns = [...frames.slice(0, -1).keys()].filter((at) => {
      const { turn, moves, counts } = frames[at].position;
      // The first moves of a game are all alike, but for a turn of the board.
      const alike = counts.black + counts.white <= 4;
      return turn === side && Object.keys(moves).length > 1 && !alike;
    });
    this.#board = new Board({ onSquare: (square) => this.#guess(square), typeAnywhere: signal });
    const panel = h(
      "div",
      { class: "panel" },
      h("div", { class: "heading" }, h("h1", {}, t("guess.title")), this.#count),
      this.#comment,
      this.#score,
      h("div", { class: "foot" }, linkButton(t("guess.another"), href("guess"), "quiet")),
    );
    fill(root, h("div", { class: "stage coach practice" }, this.#board.element, panel));
    this.#drawScore();
    this.#ask("");
  }

  /** Where the next guess is to be made, or else the end of the game. */
  get #at() {
    return this.#turns[this.#results.length] ?? this.#frames.length - 1;
  }

  /** @param {string} preface */
  #ask(preface) {
    const { position, move } = this.#frames[this.#at];
    const [number, length] = [this.#results.length + 1, this.#turns.length];
    this.#asking = number <= length;
    const showMoves = this.#asking && isOn("show_moves");
    this.#board.show({ position, last: move, showMoves, readOnly: !this.#asking });
    fill(this.#count, length > 0 && t("learn.step", { number: Math.min(number, length), length }));
    if (!this.#asking) return this.#conclude();
    const lead = t("trial.to_play", { side: sideName(this.#side) });
    this.#say("", lead, sentences(preface, t("guess.question")));
  }

  /** @param {string} move */
  async #guess(move) {
    if (!this.#asking) return;
    const at = this.#at;
    const { position } = this.#frames[at];
    this.#asking = false;
    if (position.moves[move]) {
      this.#board.show({ position: preview(position, move), last: move, readOnly: true });
      refill(this.#comment, h("h2", { class: "lead" }, `${move}…`), h("p", {}, waiting("")));
    } else this.#board.refuse(move);
    try {
      const args = { board: position.board, played: this.#frames[at + 1].move ?? "", move };
      const view = await call("POST /guess", args, this.#signal);
      this.#results.push({ guess: view.guess, played: view.played });
      history.replaceState({ guesses: this.#results }, "");
      this.#drawScore();
      this.#tell(view, at);
    } catch (error) {
      if (!this.#signal.aborted) this.#ask(messageOf(error));
    }
  }

  /**
   * @param {GuessView} view
   * @param {number} at
   */
  #tell(view, at) {
    const { guess, played, best, reason, motif, arrows } = view;
    const { position, move } = view.frames[1];
    const marks = lit(view.squares);
    if (!guess.sound)
      marks[best] = { kind: `better ${this.#side}`, label: t("review.better_mark") };
    if (played.move !== guess.move) marks[played.move] = { kind: "ring", label: t("trial.played") };
    this.#board.show({ position, last: move, marks, arrows, readOnly: true });
    const text = sentences(
      played.move !== guess.move && t("guess.played", { move: played.move }),
      guess.sound
        ? t("guess.sound", { move: guess.move })
        : t(view.exact ? "guess.loses" : "guess.loses_about", { best, count: guess.loss }),
      reason,
    );
    const next = button(t("learn.continue"), () => this.#goOn(at), "primary small");
    this.#say(guess.sound ? "best" : "", verdictOf(view), text, actions(next), lessonLink(motif));
    next.focus({ preventScroll: true });
  }

  /**
   * Play the game's own moves, from a guess to the next choice.
   * @param {number} from
   */
  async #goOn(from) {
    const [start, ...moves] = this.#frames.slice(from, this.#at + 1);
    refill(this.#comment);
    reveal(this.#board.element);
    this.#board.show({ position: start.position, readOnly: true });
    for (const [index, { position, move }] of moves.entries()) {
      if (index > 0) await sleep(MOVE_MS);
      if (this.#signal.aborted) return;
      this.#board.show({ position, last: move, readOnly: true });
    }
    this.#ask(sentences(...moves.map(narrate)));
    if (this.#asking) this.#board.focus();
  }

  #conclude() {
    const [mine, theirs] = [this.#lost("guess"), this.#lost("played")];
    const way = mine < theirs ? "better" : mine > theirs ? "worse" : "level";
    const text = sentences(
      aftermath(this.#frames[this.#at]),
      this.#turns.length ? t(`guess.overall.${way}`, { mine, theirs }) : t("guess.no_choices"),
    );
    const review = href("review", { ...this.#game, side: this.#side });
    this.#say("", t("guess.finished"), text, actions(linkButton(t("guess.review"), review)));
  }

  /** @param {keyof Result} who */
  #lost(who) {
    return this.#results.reduce((sum, result) => sum + result[who].loss, 0);
  }

  #drawScore() {
    const results = this.#results;
    if (!results.length) return;
    /** @type {(name: string, value: (who: keyof Result) => number) => HTMLElement} */
    const row = (name, value) => {
      const cells = [value("guess"), value("played")].map((number) => h("td", {}, String(number)));
      return h("tr", {}, h("th", { scope: "row" }, name), ...cells);
    };
    const heads = [t("guess.you"), t("guess.player")].map((x) => h("th", { scope: "col" }, x));
    const same = results.filter(({ guess, played }) => guess.move === played.move).length;
    const table = h(
      "table",
      {},
      h("tr", {}, h("td"), ...heads),
      row(t("guess.sound_moves"), (who) => results.filter((result) => result[who].sound).length),
      row(t("guess.discs_lost"), (who) => this.#lost(who)),
    );
    fill(this.#score, table, h("p", {}, t("guess.matched", { same, length: results.length })));
  }

  /**
   * @param {string} tone
   * @param {string} lead
   * @param {string} text
   * @param {import("../shell/dom.js").Child[]} rest
   */
  #say(tone, lead, text, ...rest) {
    this.#comment.dataset.tone = tone;
    refill(this.#comment, h("h2", { class: "lead" }, lead), h("p", {}, text), ...rest);
    announce(sentences(t("shell.spoken", { heading: lead }), text));
  }
}

/** @param {GuessView} view */
function verdictOf({ guess, played, exact }) {
  if (guess.move === played.move) return t("guess.verdict.same");
  // Two estimates that differ by less than this cannot be told apart.
  const clearly = Math.abs(guess.loss - played.loss) >= (exact ? 1 : 3);
  if (!clearly) return t("guess.verdict.level");
  return guess.loss < played.loss ? t("guess.verdict.better") : t("guess.verdict.worse");
}
