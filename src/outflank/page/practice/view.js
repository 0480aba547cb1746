/** Practice: the player's own mistakes as they fall due, and then the shipped puzzles. */

import { Board } from "../board/board.js";
import { HABITS } from "../coach/habits.js";
import { actions, linkButton, refill, reveal } from "../coach/parts.js";
import { Trial } from "../coach/trial.js";
import { call, messageOf } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { href } from "../shell/router.js";
import { save } from "../shell/saving.js";
import { sentences, t } from "../shell/words.js";

/**
 * @typedef {import("../shell/routes.js").PuzzleView} Puzzle
 * @typedef {import("../shell/routes.js").PracticeView} Standing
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
    const { habit, grade } = wanted;
    const args = { habit: habit || null, grade: grade || null, skip: skipped };
    return call(
      "GET /practice",
      /** @type {import("../shell/routes.js").Routes["GET /practice"]["args"]} */ (args),
      signal,
    );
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
        saving = record(position.board, solved);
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
      const again = button(t("shell.try_again"), () => poseNext(true), "small");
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
    if (!finished) return [button(t("practice.skip"), next, "quiet small")];
    const analyse = linkButton(t("practice.analyse"), href("analysis", { start }));
    return [button(t("practice.next"), next, "primary small"), analyse];
  }

  /**
   * @param {string} start
   * @param {boolean} solved
   */
  async function record(start, solved) {
    const dueIn = (await save("POST /practice", { board: start, solved }))?.due_in;
    fill(comeback, dueIn != null && t("practice.comes_back", { time: duration(dueIn) }));
    // If this fails the page says that the server is away, and the next puzzle brings the tally.
    const standing = await fetchStanding().catch(() => null);
    if (standing) fill(tally, ...tallyOf(standing));
  }

  function showNoneLeft() {
    const text = t("practice.choose_others");
    board.show({ position: { size: 8, cells: "-".repeat(64) }, readOnly: true });
    comment.dataset.tone = "";
    refill(comment, h("h2", {}, t("practice.none_left")), h("p", {}, text));
    announce(sentences(t("shell.spoken", { heading: t("practice.none_left") }), text));
  }

  /** @type {(name: keyof typeof wanted, label: string, options: string[][]) => HTMLElement} */
  function filter(name, label, options) {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      wanted[name] = target.value;
      skipped = 0;
      history.replaceState(null, "", href("practice", wanted));
      poseNext(false);
    };
    const choices = [["", t("practice.any")], ...options].map(([value, text]) =>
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
  const grades = GRADES.map((name) => [name, t(`practice.grade.${name}`)]);
  const panel = h(
    "div",
    { class: "panel" },
    h("div", { class: "heading" }, h("h1", {}, t("shell.view.practice")), tags),
    comment,
    comeback,
    h(
      "div",
      { class: "pair" },
      filter("habit", t("practice.habit"), habits),
      filter("grade", t("practice.difficulty"), grades),
    ),
    tally,
  );
  fill(root, h("div", { class: "stage coach practice" }, board.element, panel));
}

/** @param {Puzzle} puzzle */
function questionOf({ played, endgame, margin }) {
  const toTheEnd = t("practice.to_the_end");
  if (played)
    return sentences(t("practice.played", { played }), t("practice.find"), endgame && toTheEnd);
  return margin ? sentences(t("practice.win_by", { count: margin }), toTheEnd) : t("practice.find");
}

/** @param {Puzzle} puzzle */
function tagsOf({ habit, grade, played }) {
  const names = [
    played ? t("practice.own") : grade && t(`practice.grade.${grade}`),
    habit && HABITS[habit].title,
  ];
  return names.map((name) => name && h("span", { class: "tag" }, name));
}

/** @param {Standing} standing */
function tallyOf({ due, waiting, next_due_in: next, solved, shipped }) {
  const rows = [
    [t("practice.due"), String(due)],
    [
      t("practice.waiting"),
      next === null ? "0" : t("practice.first_in", { waiting, time: duration(next) }),
    ],
    [t("practice.solved"), t("practice.solved_of", { solved, shipped })],
  ];
  const about = t("practice.about");
  return [
    h("dl", {}, ...rows.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)])),
    h("p", { class: "muted small-print" }, about),
  ];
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
