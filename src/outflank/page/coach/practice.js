/** Practice: the player's own mistakes as they fall due, and then the shipped puzzles. */

import { Board } from "../board/board.js";
import { get, messageOf, post } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { announce, capital, fill, h, plural } from "../shell/dom.js";
import { href } from "../shell/router.js";
import { HABITS } from "./habits.js";
import { actions, linkButton, refill, reveal } from "./parts.js";
import { Trial } from "./trial.js";

/**
 * @typedef {object} Puzzle
 * @property {import("./frames.js").Position} position
 * @property {string | null} habit
 * @property {string | null} grade
 * @property {string | null} played
 * @property {boolean} endgame
 * @property {number | null} margin
 *
 * @typedef {object} Standing
 * @property {Puzzle | null} puzzle
 * @property {number} due
 * @property {number} waiting
 * @property {number | null} next_due_in
 * @property {number} solved
 * @property {number} shipped
 */

const GRADES = ["easy", "medium", "hard"];

/**
 * @param {HTMLElement} root
 * @param {import("../shell/router.js").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const wanted = {
    habit: Object.keys(HABITS).find((name) => name === params.get("habit")) ?? "",
    grade: GRADES.find((name) => name === params.get("grade")) ?? "",
  };
  /** @type {Trial | null} */
  let trial = null;
  let leaving = new AbortController();
  let skipped = 0;
  /** The outcome on its way to the server, which the next puzzle depends on. @type {unknown} */
  let saving = null;
  const board = new Board({ onSquare: (square) => trial?.choose(square), typeAnywhere: signal });
  const tags = h("p", { class: "tags" });
  const comment = h("div", { class: "comment" });
  const comeback = h("p", { class: "muted small-print", role: "status" });
  const tally = h("div", { class: "tally" });
  signal.addEventListener("abort", () => leaving.abort());

  /** @returns {Promise<Standing>} */
  function fetchStanding() {
    const query = Object.entries({ ...wanted, skip: String(skipped) }).filter(([, value]) => value);
    return get(`practice?${new URLSearchParams(query)}`, signal);
  }

  /** @param {boolean} takeFocus */
  async function pose(takeFocus) {
    leaving.abort();
    leaving = new AbortController();
    const posed = leaving.signal;
    trial = null;
    await saving;
    saving = null;
    const standing = await fetchStanding();
    if (posed.aborted) return;
    const { puzzle } = standing;
    fill(tally, ...tallyOf(standing));
    fill(comeback);
    fill(tags, ...(puzzle ? tagsOf(puzzle) : []));
    if (!puzzle) return showNoneLeft();
    const { position, played } = puzzle;
    trial = new Trial({
      board,
      comment,
      position,
      played,
      question: questionOf(puzzle),
      signal: posed,
      onOutcome: (solved) => {
        saving = save(position.board, solved);
      },
      exits: (finished) => exits(position.board, finished),
    });
    if (!takeFocus) return;
    reveal(board.element);
    board.focus();
  }

  /** @param {boolean} takeFocus */
  function poseNext(takeFocus) {
    pose(takeFocus).catch((error) => {
      const again = button("Try again", () => poseNext(true), "small");
      refill(comment, h("p", { class: "error", role: "alert" }, messageOf(error)), actions(again));
    });
  }

  /**
   * @param {string} start
   * @param {boolean} finished
   */
  function exits(start, finished) {
    const next = () => {
      // A puzzle with an outcome has left the queue; one without has to be stepped over.
      if (!saving) skipped += 1;
      poseNext(true);
    };
    if (!finished) return [button("Skip", next, "quiet small")];
    const analyse = linkButton("Analyse", href("analysis", { start }));
    return [button("Next puzzle", next, "primary small"), analyse];
  }

  /**
   * @param {string} start
   * @param {boolean} solved
   */
  async function save(start, solved) {
    try {
      const { due_in } = await post("practice", { board: start, solved });
      fill(comeback, due_in !== null && `This one comes back in ${duration(due_in)}.`);
      fill(tally, ...tallyOf(await fetchStanding()));
    } catch (error) {
      fill(comeback, `This try was not saved. ${messageOf(error)}`);
    }
  }

  function showNoneLeft() {
    const text = "Choose other puzzles below, or play a game and review it for some of your own.";
    board.show({ position: { size: 8, cells: "-".repeat(64) }, readOnly: true });
    comment.dataset.tone = "";
    refill(comment, h("h2", {}, "Nothing left here for now"), h("p", {}, text));
    announce(`Nothing left here for now. ${text}`);
  }

  /** @type {(name: keyof typeof wanted, label: string, options: string[][]) => HTMLElement} */
  function filter(name, label, options) {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      wanted[name] = target.value;
      skipped = 0;
      history.replaceState(null, "", href("practice", wanted));
      poseNext(false);
    };
    const choices = [["", "Any"], ...options].map(([value, text]) =>
      h("option", { value, selected: value === wanted[name] }, text),
    );
    return h(
      "label",
      { class: "field" },
      h("span", {}, label),
      h("select", { onchange }, ...choices),
    );
  }

  await pose(false);
  const habits = Object.entries(HABITS).map(([name, { title }]) => [name, title]);
  const grades = GRADES.map((name) => [name, capital(name)]);
  const panel = h(
    "div",
    { class: "panel" },
    h("div", { class: "heading" }, h("h1", {}, "Practice"), tags),
    comment,
    comeback,
    h("div", { class: "pair" }, filter("habit", "Habit", habits), filter("grade", "Grade", grades)),
    tally,
  );
  fill(root, h("div", { class: "stage coach practice" }, board.element, panel));
}

/** @param {Puzzle} puzzle */
function questionOf({ played, endgame, margin }) {
  const toTheEnd = "Play it out to the end, against perfect defence.";
  if (played) return `You played ${played} here. Find the best move. ${endgame ? toTheEnd : ""}`;
  return margin ? `Win by ${plural(margin, "disc")}. ${toTheEnd}` : "Find the best move.";
}

/** @param {Puzzle} puzzle */
function tagsOf({ habit, grade, played }) {
  const names = [played ? "Your game" : grade && capital(grade), habit && HABITS[habit].title];
  return names.map((name) => name && h("span", { class: "tag" }, name));
}

/** @param {Standing} standing */
function tallyOf({ due, waiting, next_due_in: next, solved, shipped }) {
  const rows = [
    ["Due now", String(due)],
    ["Coming back", next === null ? "0" : `${waiting}, the first in ${duration(next)}`],
    ["Puzzles solved", `${solved} of ${shipped}`],
  ];
  const about = "Review a game, and your costliest moves come back here at growing intervals.";
  return [
    h("dl", {}, ...rows.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)])),
    h("p", { class: "muted small-print" }, about),
  ];
}

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.max(1, Math.round(seconds / 60));
  if (minutes < 60) return plural(minutes, "minute");
  const hours = Math.round(minutes / 60);
  return hours < 24 ? plural(hours, "hour") : plural(Math.round(hours / 24), "day");
}
