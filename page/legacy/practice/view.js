/** Practice: the player's own mistakes as they fall due, and then puzzles at their rating. */

import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { save, saved } from "../../shell/saving";
import { sentences, sideName, t } from "../../shell/words";
import { actions, linkButton, refill, reveal } from "../coach/parts.js";
import { Trial } from "../coach/trial.js";
import { playOnButton } from "../play/play-on.js";
import { Board } from "../shell/board.js";
import { button } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { renewable } from "../shell/signals.js";
import { DRILLS } from "./drills.js";
import { Filters } from "./filters.js";

/** @import { PracticeView, PuzzleView } from "../../shell/routes" */

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const renew = renewable(signal);
  /** @type {Trial | null} */
  let trial = null;
  let skipped = 0;
  const filters = new Filters(params, () => {
    skipped = 0;
    poseNext(false);
  });
  const board = new Board({ onSquare: (square) => trial?.choose(square), typeAnywhere: signal });
  const tags = h("p", { class: "tags" });
  const comment = h("div", { class: "comment" });
  const outcome = h("p", { class: "muted small-print", role: "status" });
  const tally = h("div", { class: "tally" });

  /** @param {AbortSignal} posed */
  async function fetchStanding(posed) {
    // Which puzzle comes next depends on how the last one went.
    await saved();
    const standing = await call("GET /practice", { ...filters.wanted, skip: skipped }, posed);
    fill(tally, ...tallyOf(standing));
    return standing;
  }

  /** @param {boolean} takeFocus */
  async function pose(takeFocus) {
    const posed = renew();
    trial = null;
    const { puzzle, rating } = await fetchStanding(posed);
    fill(outcome);
    fill(tags, puzzle && tagOf(puzzle));
    if (!puzzle) return showNoneLeft();
    const { position, played } = puzzle;
    let tried = false;
    trial = new Trial({
      board,
      comment,
      position,
      played,
      toWin: puzzle.margin !== null,
      question: questionOf(puzzle),
      signal: posed,
      onOutcome: (solved) => {
        tried = true;
        record(position.board, solved, rating, posed);
      },
      exits: (finished) => exits(position.board, finished, tried),
    });
    if (!takeFocus) return;
    reveal(board.element);
    board.focus();
  }

  /** @param {boolean} takeFocus */
  function poseNext(takeFocus) {
    return pose(takeFocus).catch((error) => {
      if (error.name === "AbortError") return;
      const again = button(t("shell.try_again"), () => poseNext(true), "small");
      refill(comment, h("p", { class: "error", role: "alert" }, messageOf(error)), actions(again));
    });
  }

  /**
   * @param {string} start
   * @param {boolean} finished
   * @param {boolean} tried
   */
  function exits(start, finished, tried) {
    const next = () => {
      // A puzzle with an outcome has left the queue; one without has to be stepped over.
      if (!tried) skipped += 1;
      return poseNext(true);
    };
    if (!finished) return [button(t("practice.skip"), next, "quiet small")];
    return [
      button(t("practice.next"), next, "primary small"),
      linkButton(t("practice.analyse"), href("analysis", { start })),
      playOnButton(() => ({ start })),
    ];
  }

  /**
   * @param {string} start
   * @param {boolean} solved
   * @param {number | null} before The puzzle rating.
   * @param {AbortSignal} posed
   */
  async function record(start, solved, before, posed) {
    const dueIn = (await save("POST /practice", { board: start, solved }))?.due_in;
    // If this fails the page says that the server is away, and the next puzzle brings the tally.
    const standing = await fetchStanding(posed).catch(() => null);
    if (posed.aborted) return;
    const comeback = dueIn != null && t("practice.comes_back", { time: duration(dueIn) });
    fill(outcome, sentences(ratingChange(before, standing?.rating ?? before), comeback));
  }

  function showNoneLeft() {
    const text = t("practice.choose_others");
    board.show({ position: { size: 8, cells: "-".repeat(64) }, readOnly: true });
    comment.dataset.tone = "";
    refill(comment, h("h2", {}, t("practice.none_left")), h("p", {}, text));
    announce(sentences(t("shell.spoken", { heading: t("practice.none_left") }), text));
  }

  await pose(false);
  const panel = h(
    "div",
    { class: "panel" },
    h("div", { class: "heading" }, h("h1", {}, t("shell.view.practice")), tags),
    comment,
    outcome,
    filters.element,
    tally,
    h("ul", { class: "drills", "aria-label": t("practice.more") }, ...DRILLS.map(drillLink)),
  );
  fill(root, h("div", { class: "stage coach practice" }, board.element, panel));
}

/** @param {PuzzleView} puzzle */
function questionOf({ position, played, endgame, margin }) {
  return sentences(
    played && t("practice.played", { side: sideName(position.turn), played }),
    margin === null ? t("practice.find") : t("practice.win"),
    endgame && t("practice.to_the_end"),
  );
}

/**
 * The motif would give the answer away, so it is named only with the answer.
 * @param {PuzzleView} puzzle
 */
function tagOf({ rating, played }) {
  const name = played ? t("practice.own") : rating !== null && t("practice.rated", { rating });
  return name && h("span", { class: "tag" }, name);
}

/**
 * @param {number | null} before
 * @param {number | null} rating
 */
function ratingChange(before, rating) {
  if (rating === null || rating === before) return "";
  if (before === null) return t("practice.first_rating", { rating });
  const points = Math.abs(rating - before);
  return t(rating > before ? "practice.rating_up" : "practice.rating_down", { rating, points });
}

/** @param {PracticeView} standing */
function tallyOf({ rating, due, waiting, next_due_in: next, solved, shipped }) {
  const rows = [
    [t("practice.rating"), rating === null ? t("practice.no_rating") : String(rating)],
    [t("practice.due"), String(due)],
    [
      t("practice.waiting"),
      next === null ? "0" : t("practice.first_in", { waiting, time: duration(next) }),
    ],
    [t("practice.solved"), t("practice.solved_of", { solved, shipped })],
  ];
  return [
    h("dl", {}, ...rows.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)])),
    h("p", { class: "muted small-print" }, t("practice.about")),
  ];
}

/** @param {(typeof DRILLS)[number]} drill */
function drillLink({ path, title, about, due }) {
  const name = h("strong", {}, title);
  due?.().then(
    (count) =>
      count && name.append(" ", h("span", { class: "tag" }, t("drill.due_tag", { count }))),
    () => {}, // The puzzles' own requests say what is wrong.
  );
  const words = [name, h("span", { class: "muted" }, about)];
  return h("li", {}, h("a", { href: href(path) }, ...words));
}

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.max(1, Math.round(seconds / 60));
  if (minutes < 60) return t("practice.minutes", { count: minutes });
  const hours = Math.round(minutes / 60);
  return hours < 24
    ? t("practice.hours", { count: hours })
    : t("practice.days", { count: Math.round(hours / 24) });
}
