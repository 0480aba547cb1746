/** The lessons: a list, and each lesson as a few small boards. */

import { Board } from "../board/board.js";
import { preview } from "../board/squares.js";
import { fetchFrames, lit, narrate } from "../coach/frames.js";
import { actions, disc, linkButton, refill, reveal } from "../coach/parts.js";
import { call, messageOf } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { announce, fill, h, sleep } from "../shell/dom.js";
import { href } from "../shell/router.js";
import { save } from "../shell/saving.js";
import { sentences, t } from "../shell/words.js";

/**
 * @typedef {import("../coach/frames.js").Frame} Frame
 * @typedef {import("../shell/routes.js").LessonView} Lesson
 */

const MOVE_MS = 900;

/**
 * @param {HTMLElement} root
 * @param {import("../shell/router.js").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const { lessons } = await call("GET /lessons", {}, signal);
  const index = lessons.findIndex(({ name }) => name === params.get("lesson"));
  if (index < 0) fill(root, contents(lessons));
  else new LessonScreen(root, lessons[index], lessons[index + 1], signal);
}

/** @param {Lesson[]} lessons */
function contents(lessons) {
  const next = lessons.find(({ done }) => !done);
  const parts = [...new Set(lessons.map(({ part }) => part))].map((part) => {
    const items = lessons.filter((lesson) => lesson.part === part).map((x) => entry(x, x === next));
    return h("section", {}, h("h2", {}, part), h("ol", {}, ...items));
  });
  return h("div", { class: "sheet contents" }, h("h1", {}, t("shell.view.learn")), ...parts);
}

/**
 * @param {Lesson} lesson
 * @param {boolean} isNext
 */
function entry({ name, title, about, done, steps }, isNext) {
  const { size, cells } = steps[0].position;
  const squares = [...cells].map((cell) =>
    h("span", {}, cell !== "-" && disc(cell === "X" ? "black" : "white")),
  );
  const picture = h("span", { class: "thumbnail", "data-size": size }, ...squares);
  const state = done ? t("learn.done") : isNext && t("learn.up_next");
  const words = h(
    "span",
    { class: "words" },
    h("strong", {}, title),
    about && h("small", {}, about),
    state && h("span", { class: done ? "done" : "next" }, state),
  );
  return h(
    "li",
    {},
    h("a", { class: "card", href: href("learn", { lesson: name }) }, picture, words),
  );
}

class LessonScreen {
  #index = 0;
  /** @type {"asking" | "playing" | "missed" | "answered"} */
  #phase = "asking";
  #count = h("p", { class: "muted" });
  #text = h("p", { class: "teaching" });
  #comment = h("div", { class: "comment" });
  #board;
  #lesson;
  #next;
  #signal;

  /**
   * @param {HTMLElement} root
   * @param {Lesson} lesson
   * @param {Lesson | undefined} next
   * @param {AbortSignal} signal
   */
  constructor(root, lesson, next, signal) {
    this.#lesson = lesson;
    this.#next = next;
    this.#signal = signal;
    this.#board = new Board({ onSquare: (square) => this.#choose(square), typeAnywhere: signal });
    const panel = h(
      "div",
      { class: "panel" },
      h("div", { class: "title" }, h("h1", {}, lesson.title), this.#count),
      this.#text,
      this.#comment,
      h("div", { class: "foot" }, linkButton(t("learn.all"), href("learn"), "quiet")),
    );
    fill(root, h("div", { class: "stage coach lesson" }, this.#board.element, panel));
    this.#pose();
  }

  get #step() {
    return this.#lesson.steps[this.#index];
  }

  #pose() {
    const { position, text, picks, answers } = this.#step;
    const asks = picks.length > 0 || Object.keys(answers).length > 0;
    const { length } = this.#lesson.steps;
    this.#phase = asks ? "asking" : "answered";
    // Finding the legal moves is the point of the lessons on the rules.
    const showMoves = this.#lesson.motif !== null && picks.length === 0;
    this.#board.show({ position, marks: lit(this.#step.lit), showMoves, readOnly: !asks });
    fill(this.#count, length > 1 && t("learn.step", { number: this.#index + 1, length }));
    fill(this.#text, text);
    announce(text);
    if (asks) this.#say("", "");
    else this.#finish("");
  }

  #again() {
    const hadFocus = this.#comment.contains(document.activeElement);
    this.#pose();
    reveal(this.#board.element);
    if (hadFocus && this.#phase === "asking") this.#board.focus();
  }

  /** @param {string} square */
  async #choose(square) {
    const step = this.#step;
    const { position, picks, answers, traps, wrong } = step;
    if (this.#phase === "missed") return this.#again();
    if (picks.includes(square)) return this.#answer([], square);
    if (square in answers) return this.#answer(answers[square].slice(1), square);
    if (square in traps) return this.#spring(traps[square].slice(1));
    if (picks.length) {
      this.#board.refuse(square);
      return this.#say("", sentences(t("learn.that_is", { square }), wrong));
    }
    if (position.moves[square]) {
      // The words may point to the marked squares, so those stay.
      const marks = lit(step.lit);
      this.#board.show({ position: preview(position, square), last: square, marks });
      return this.#miss(wrong);
    }
    this.#board.refuse(square);
    // The server knows which rule the move breaks.
    await fetchFrames({ start: position.board, moves: square }, this.#signal).catch((error) => {
      const stillAsking = step === this.#step && this.#phase === "asking" && !this.#signal.aborted;
      if (stillAsking) this.#say("", messageOf(error));
    });
  }

  /**
   * Show what comes of a tempting move.
   * @param {Frame[]} frames
   */
  async #spring(frames) {
    if (!(await this.#play(frames))) return;
    const { position, move } = frames[frames.length - 1];
    this.#board.show({ position, last: move });
    this.#miss(this.#step.tempted);
  }

  /** @param {string} text */
  #miss(text) {
    const again = button(t("shell.try_again"), () => this.#again(), "primary small");
    this.#phase = "missed";
    this.#say("", text, again);
    again.focus({ preventScroll: true });
    this.#comment.scrollIntoView({ block: "nearest" });
  }

  /**
   * Play some moves one by one, and return whether the player is still here.
   * @param {Frame[]} frames
   */
  async #play(frames) {
    this.#phase = "playing";
    this.#say("", "");
    for (const [index, frame] of frames.entries()) {
      if (index > 0) await sleep(MOVE_MS);
      if (this.#signal.aborted) return false;
      this.#board.show({ position: frame.position, last: frame.move, readOnly: true });
      announce(narrate(frame));
    }
    return true;
  }

  /**
   * @param {Frame[]} frames
   * @param {string} square
   */
  async #answer(frames, square) {
    if (!(await this.#play(frames))) return;
    this.#phase = "answered";
    const { position, move } = frames.at(-1) ?? { position: this.#step.position, move: null };
    const marks = lit(frames.length ? this.#step.lit_after : [square, ...this.#step.lit_after]);
    this.#board.show({ position, last: move, marks, readOnly: true });
    this.#finish(this.#step.right);
    this.#comment.querySelector(/** @type {"a"} */ ("button, a"))?.focus({ preventScroll: true });
    this.#comment.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  #finish(text) {
    const { name, motif, steps } = this.#lesson;
    const tone = text && "best";
    if (this.#index + 1 < steps.length) {
      const goOn = () => {
        this.#index += 1;
        this.#again();
      };
      return this.#say(tone, text, button(t("learn.continue"), goOn, "primary small"));
    }
    save("POST /lessons/{name}", { name });
    const kind = motif ? "" : "primary";
    const onward = this.#next
      ? linkButton(t("learn.next"), href("learn", { lesson: this.#next.name }), kind)
      : linkButton(t("learn.play"), href("play"), kind);
    const puzzles =
      motif && linkButton(t("learn.practise"), href("practice", { motif }), "primary");
    const drill = motif === "counting" && linkButton(t("counting.title"), href("counting"));
    this.#say(tone, text, puzzles, drill, onward);
  }

  /**
   * @param {string} tone
   * @param {string} text
   * @param {import("../shell/dom.js").Child[]} buttons
   */
  #say(tone, text, ...buttons) {
    this.#comment.dataset.tone = tone;
    refill(this.#comment, text && h("p", {}, text), actions(...buttons));
    if (text) announce(text);
  }
}
