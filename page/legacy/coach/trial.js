/** Finding the best move on the board: a retry in a review, or a puzzle. */

import { preview } from "../../board/squares";
import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { save } from "../../shell/saving";
import { isOn } from "../../shell/settings";
import { sentences, sideName, t, tNodes } from "../../shell/words";
import { button } from "../shell/controls.js";
import { announce, fill, h, sleep } from "../shell/dom.js";
import { aftermath, lit, narrate } from "./frames.js";
import { actions, refill, waiting } from "./parts.js";
import { lessonLink, studyLinks } from "./study.js";

/**
 * @typedef {import("./frames.js").Frame} Frame
 * @typedef {import("./frames.js").Marks} Marks
 * @typedef {import("./frames.js").Position} Position
 * @typedef {import("../../shell/routes").AttemptView} Answer
 *
 * @typedef {object} Task
 * @property {import("../shell/board.js").Board} board
 * @property {HTMLElement} comment Where to speak to the player.
 * @property {Position} position
 * @property {string} question
 * @property {string | null} played The mistake that was made here in a game.
 * @property {boolean} [toWin] Whether it is played out, and any move that keeps the win is right.
 * @property {(solved: boolean) => unknown} [onOutcome] Called once: at the first slip, or the end.
 *   Without it this is a retry, and a slip adds the position to the player's own puzzles.
 * @property {() => unknown} [onKept] Called when a retry's position has been added.
 * @property {(finished: boolean) => HTMLElement[]} exits Buttons that lead on from here.
 * @property {AbortSignal} signal
 */

const DEFENCE_MS = 900;
const PLAYED = { kind: "played", text: "✕", label: t("trial.played") };

export class Trial {
  /** @type {"asking" | "checking" | "missed" | "finished"} */
  #phase = "asking";
  /** @type {Pick<Frame, "position" | "move">} */
  #now;
  #slipped = false;
  /** The idea that the coach has named. @type {string | null} */
  #motif = null;
  #kept = h("p", { class: "muted small-print" });
  #task;

  /** @param {Task} task */
  constructor(task) {
    this.#task = task;
    this.#now = { position: task.position, move: null };
    this.#ask(task.question);
  }

  /** @param {string} square */
  choose(square) {
    if (this.#phase === "missed") this.#again();
    else if (this.#phase === "asking") this.#try(square);
  }

  /** @param {string} text */
  #ask(text) {
    const { board, played, position: start } = this.#task;
    const { position, move } = this.#now;
    const marks = played && position === start ? { [played]: PLAYED } : {};
    this.#phase = "asking";
    board.show({ position, last: move, showMoves: isOn("show_moves"), marks });
    this.#say(t("trial.to_play", { side: sideName(position.turn) }), text, this.#answerButton());
  }

  #again() {
    this.#ask(t("trial.look_again"));
    this.#task.board.focus();
  }

  /** @param {string | null} move Null to be shown the answer. */
  async #try(move) {
    const { board, signal, toWin: to_win } = this.#task;
    const { position } = this.#now;
    this.#phase = "checking";
    if (move && position.moves[move]) {
      board.show({ position: preview(position, move), last: move, readOnly: true });
      this.#draw(`${move}…`, waiting(""));
    } else if (move) board.refuse(move);
    try {
      const answer = await call("POST /attempt", { board: position.board, move, to_win }, signal);
      if (!move || answer.verdict === "wrong") this.#slip();
      if (answer.verdict === "right")
        await this.#accept(answer, move ? t("trial.right") : t("trial.answer"));
      else this.#reject(answer);
    } catch (error) {
      if (!signal.aborted) this.#ask(messageOf(error));
    }
  }

  /** @param {Answer} answer */
  #reject({ verdict, text, squares, arrows, frames }) {
    this.#phase = "missed";
    this.#show(frames[frames.length - 1], lit(squares), arrows);
    const again = button(t("shell.try_again"), () => this.#again(), "primary small");
    this.#say(
      verdict === "close" ? t("trial.close") : t("trial.wrong"),
      text,
      again,
      this.#answerButton(),
    );
    again.focus({ preventScroll: true });
  }

  /**
   * @param {Answer} answer
   * @param {string} lead
   */
  async #accept({ text, motif, squares, arrows, frames, defence, finished }, lead) {
    const { comment, signal, onOutcome } = this.#task;
    const tried = frames[1];
    this.#motif ??= motif;
    // The other arrows show threats that the move has just removed.
    const own = arrows.filter(([, end]) => end === tried.move);
    this.#show(tried, lit(squares), own);
    if (defence.length) this.#draw(lead, text);
    for (const frame of defence) {
      await sleep(DEFENCE_MS);
      signal.throwIfAborted();
      this.#show(frame, {});
    }
    const end = defence.at(-1) ?? tried;
    const story = sentences(text, ...(defence.length ? defence.map(narrate) : [aftermath(end)]));
    this.#now = end;
    if (!finished) {
      this.#ask(story);
      return this.#task.board.focus();
    }
    this.#phase = "finished";
    if (!this.#slipped) onOutcome?.(true);
    this.#say(lead, story);
    comment.querySelector("button")?.focus({ preventScroll: true });
  }

  #slip() {
    if (this.#slipped) return;
    this.#slipped = true;
    if (this.#task.onOutcome) this.#task.onOutcome(false);
    else this.#keep();
  }

  async #keep() {
    const { position, played: move, onKept } = this.#task;
    if (!move) return;
    if (!(await save("POST /practice/mistakes", { board: position.board, move, missed: true })))
      return;
    const practice = h("a", { href: href("practice") }, t("shell.view.practice"));
    fill(this.#kept, ...tNodes("trial.kept", { practice }));
    onKept?.();
  }

  #answerButton() {
    const show = () => {
      if (this.#phase === "checking") return;
      this.#task.board.show({ position: this.#now.position, readOnly: true });
      this.#try(null);
    };
    return button(t("trial.show_answer"), show, "small");
  }

  /**
   * @param {Frame} frame
   * @param {Marks} marks
   * @param {Answer["arrows"]} [arrows]
   */
  #show({ position, move }, marks, arrows) {
    const readOnly = this.#phase !== "missed";
    this.#task.board.show({ position, last: move, marks, arrows, readOnly });
  }

  /**
   * @param {string} lead
   * @param {string} text
   * @param {HTMLElement[]} buttons
   */
  #say(lead, text, ...buttons) {
    this.#draw(lead, text, ...buttons);
    announce(sentences(t("shell.spoken", { heading: lead }), text));
  }

  /**
   * @param {string} lead
   * @param {string} text
   * @param {HTMLElement[]} buttons
   */
  #draw(lead, text, ...buttons) {
    const { comment, exits } = this.#task;
    const finished = this.#phase === "finished";
    comment.dataset.tone = lead === t("trial.right") ? "best" : "";
    refill(
      comment,
      h("h2", { class: "lead" }, lead),
      h("p", {}, text),
      actions(...buttons, ...exits(finished)),
      finished && (this.#task.onOutcome ? lessonLink : studyLinks)(this.#motif),
      this.#slipped && !this.#task.onOutcome && this.#kept,
    );
  }
}
