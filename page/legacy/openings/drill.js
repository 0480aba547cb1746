/** The drill: play your repertoire's moves, against the replies that people choose. */

import { COLORS } from "../../board/squares";
import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { sentences, t } from "../../shell/words";
import { lit, narrate } from "../coach/frames.js";
import { actions, disc, linkButton, refill, reveal } from "../coach/parts.js";
import { playOnButton } from "../play/play-on.js";
import { Board } from "../shell/board.js";
import { button, oneAtATime } from "../shell/controls.js";
import { announce, fill, h, sleep } from "../shell/dom.js";

/** @import { DrillView, Frame } from "../../shell/routes" */

const PAUSE_MS = 200; // after the discs have settled, before the next move

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const only = COLORS.find((color) => color === params.get("color")) ?? null;
  const { positions } = await call("GET /drills", {}, signal);
  if (!positions) return location.replace(href("repertoire"));
  /** @type {DrillView} */
  let drill;
  /** @type {Frame} */
  let frame;
  let misses = 0;
  // One thing at a time: a click while the reply is on its way would answer the wrong position.
  const attempt = oneAtATime((/** @type {() => Promise<void>} */ act) => act().catch(complain));
  const board = new Board({
    onSquare: (square) => attempt(() => answer(square)),
    typeAnywhere: signal,
  });
  const name = h("p", { class: "opening-name muted small-print" });
  const comment = h("div", { class: "comment" });
  const problem = h("p", { class: "error", role: "alert" });
  const due = h("p", { class: "muted small-print" });

  async function begin() {
    misses = 0;
    await show(await call("POST /drills", { color: only }, signal), false);
  }

  /** @param {string} move */
  async function answer(move) {
    if (!drill || drill.ended) return;
    if (!frame.position.moves[move]) board.refuse(move);
    const view = await call(
      "POST /drills/answer",
      { color: drill.color, moves: drill.moves, move },
      signal,
    );
    if (view.expected.length) misses += 1;
    await show(view, true, move);
  }

  /**
   * @param {DrillView} view
   * @param {boolean} answered
   * @param {string} [move]
   */
  async function show(view, answered, move = "") {
    fill(problem);
    for (const [index, each] of view.frames.entries()) {
      if (index) await sleep(Math.max(0, board.settlesAt - performance.now()) + PAUSE_MS);
      if (signal.aborted) return;
      frame = each;
      board.show({ position: frame.position, last: frame.move, readOnly: true });
      announce(narrate(frame));
    }
    drill = view;
    const { color, expected, comments, ended, opening } = view;
    const { position, move: last } = frame;
    board.show({ position, last, showMoves: !ended, readOnly: ended, marks: lit(expected) });
    const said = ended
      ? t(misses ? "drill.ended_with_misses" : "drill.ended")
      : expected.length
        ? t("drill.missed", { move, expected })
        : sentences(answered && t("drill.right"), t("drill.question"));
    const heading = ended ? t("drill.end_of_line") : t(`drill.you_play.${color}`);
    comment.dataset.tone = expected.length ? "mistake" : "";
    refill(
      comment,
      h("h2", {}, disc(color), heading),
      h("p", {}, said),
      ...comments.map((text) => h("blockquote", {}, text)),
      ended && exits(),
    );
    fill(name, opening);
    fill(due, t("drill.due", { count: view.due }));
    announce(sentences(said, ...comments));
  }

  function exits() {
    const { moves } = drill;
    const next = () =>
      attempt(async () => {
        reveal(board.element);
        await begin();
        board.focus();
      });
    return actions(
      button(t("drill.next"), next, "primary small"),
      playOnButton(() => ({ moves, color: drill.color })),
      linkButton(t("drill.explore"), href("analysis", { moves, explore: "book" })),
    );
  }

  /** @param {unknown} error */
  function complain(error) {
    if (!signal.aborted) fill(problem, messageOf(error));
  }

  const toRepertoire = linkButton(t("repertoire.title"), href("repertoire"));
  const heading = h("div", { class: "heading" }, h("h1", {}, t("drill.title")), toRepertoire);
  const panel = h("div", { class: "panel" }, heading, name, comment, problem, due);
  fill(root, h("div", { class: "stage coach drill" }, board.element, panel));
  await begin().catch((error) => {
    board.show({ position: { size: 8, cells: "-".repeat(64) }, readOnly: true });
    complain(error);
  });
}
