/** The counting drill: follow a few moves in the head, and say how many discs they leave. */

import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { labels, sentences, sideName, t } from "../../shell/words";
import { narrate } from "../coach/frames.js";
import { actions, disc, linkButton, refill, reveal } from "../coach/parts.js";
import { Board } from "../shell/board.js";
import { button } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { renewable } from "../shell/signals.js";

/** @import { Frame } from "../../shell/routes" */

const [SHORTEST, USUAL, LONGEST] = [1, 2, 8];
/** So many right answers in a row make the line one move longer. A miss makes it shorter. */
const TO_ADVANCE = 2;

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const renew = renewable(signal);
  let length = bounded(Math.round(Number(params.get("length"))) || USUAL);
  let streak = 0;
  const board = new Board();
  const tag = h("span", { class: "tag" });
  const comment = h("div", { class: "comment" });

  async function pose() {
    const seed = Math.floor(Math.random() * 1e9);
    const { frames } = await call("GET /practice/counting", { length, seed }, renew());
    const [{ position }, ...moves] = frames;
    const side = position.turn;
    board.show({ position, marks: numbered(moves), readOnly: true });
    fill(tag, t("counting.length", { count: length }));
    const text = t("counting.question", {
      side: sideName(side),
      discs: position.counts[side],
      count: length,
    });
    const input = h("input", { type: "number", min: 0, max: 64, inputmode: "numeric" });
    input.required = true;
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      check(frames, input.valueAsNumber);
    };
    const form = h(
      "form",
      { class: "count", onsubmit },
      h("label", { class: "field" }, h("span", {}, t("counting.answer")), input),
      h("button", { class: "button primary" }, t("counting.check")),
    );
    comment.dataset.tone = "";
    fill(comment, h("p", {}, text), h("ol", { class: "order" }, ...moves.map(listed)), form);
    announce(sentences(text, labels(...moves.map(nameOf))));
    return input;
  }

  async function poseNext() {
    try {
      (await pose()).focus({ preventScroll: true });
      reveal(board.element);
    } catch (error) {
      const again = button(t("shell.try_again"), poseNext, "small");
      refill(comment, h("p", { class: "error", role: "alert" }, messageOf(error)), actions(again));
    }
  }

  /**
   * @param {Frame[]} frames
   * @param {number} answer
   */
  function check(frames, answer) {
    const side = frames[0].position.turn;
    const counts = frames.map(({ position }) => position.counts[side]);
    const count = counts[counts.length - 1];
    const right = answer === count;
    streak = right ? streak + 1 : 0;
    length = bounded(length + (right ? Number(streak % TO_ADVANCE === 0) : -1));
    history.replaceState(null, "", href("counting", { length: String(length) }));
    const steps = frames.slice(1).map((frame, index) => {
      const [before, after] = counts.slice(index);
      const said = { move: frame.move ?? "", before, after, change: Math.abs(after - before) };
      const sum = frame.color === side ? t("counting.gain", said) : t("counting.loss", said);
      const step = h("button", { type: "button", onclick: () => show(index, true) }, sum);
      step.prepend(disc(frame.color ?? side));
      return step;
    });
    /** @type {(index: number, aloud: boolean) => void} */
    const show = (index, aloud) => {
      const { position, move, flips } = frames[index + 1];
      const marks = Object.fromEntries(flips.map((square) => [square, flipped()]));
      board.show({ position, last: move, marks, readOnly: true });
      for (const step of steps) step.ariaCurrent = step === steps[index] ? "step" : null;
      if (aloud) announce(narrate(frames[index + 1]));
    };
    show(steps.length - 1, false);
    const lead = right ? t("trial.right") : t("counting.wrong", { answer });
    const text = t("counting.result", { count });
    const next = button(t("counting.next"), poseNext, "primary small");
    comment.dataset.tone = right ? "best" : "";
    fill(
      comment,
      h("h2", { class: "lead" }, lead),
      h("p", {}, text),
      h("div", { class: "sums", "data-repeats": true }, ...steps),
      actions(next),
    );
    next.focus({ preventScroll: true });
    announce(sentences(t("shell.spoken", { heading: lead }), text));
  }

  await pose();
  const panel = h(
    "div",
    { class: "panel" },
    h("div", { class: "heading" }, h("h1", {}, t("counting.title")), tag),
    comment,
    h(
      "div",
      { class: "foot" },
      linkButton(t("counting.lesson"), href("learn", { lesson: "counting" }), "quiet"),
      linkButton(t("practice.back"), href("practice"), "quiet"),
    ),
  );
  fill(root, h("div", { class: "stage coach practice" }, board.element, panel));
}

/** @param {number} length */
function bounded(length) {
  return Math.min(Math.max(length, SHORTEST), LONGEST);
}

/** @param {Frame[]} moves */
function numbered(moves) {
  const marks = moves.map(({ move, color }, index) => {
    const label = t("counting.numbered", { number: index + 1, side: sideName(color ?? "") });
    return [move, { kind: `numbered ${color}`, text: String(index + 1), label }];
  });
  return Object.fromEntries(marks);
}

function flipped() {
  return { kind: "lit", label: t("counting.flipped") };
}

/** @param {Frame} frame */
function nameOf({ move, color }) {
  return t("counting.move", { side: sideName(color ?? ""), move: move ?? "" });
}

/** @param {Frame} frame */
function listed(frame) {
  return h("li", {}, nameOf(frame));
}
