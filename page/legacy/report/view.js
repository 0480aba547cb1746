/** The report screen: every player in a file of games. It fills in as the games are reviewed. */

import { call, messageOf } from "../../shell/api";
import { readFiles } from "../../shell/files";
import { t } from "../../shell/words";
import { refill, waiting } from "../coach/parts.js";
import { JudgedGame } from "../review/judged-game.js";
import { button, fileButton } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { anySignal } from "../shell/signals.js";
import { openReport, reportedGames } from "./games.js";
import { playerCard, standings } from "./players.js";

const LARGEST_FILE_MB = 4;
// Every game is read again for each report, so a long file is not reported on after every review.
const MOST_REPORTS = 10;

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export function mount(root, { signal }) {
  const { games = [], problems = [], cut = false } = reportedGames() ?? {};
  const errors = h("div", { class: "error", role: "alert" });
  const showErrors = (/** @type {readonly string[]} */ all) =>
    fill(errors, ...all.map((text) => h("p", {}, text)));
  const progress = h("div", { class: "catch-up" });
  const players = h("div", { class: "players" });
  /** What each name's "This is me" came to. @type {Map<string, string>} */
  const claimed = new Map();
  let running = new AbortController();

  /** @param {File[]} files */
  async function read(...files) {
    try {
      const file = await readFiles(files, LARGEST_FILE_MB);
      const found = await call("POST /files", { file }, signal);
      if (found.games.length) openReport(found.games, found.errors);
      else showErrors(found.errors);
    } catch (error) {
      showErrors([messageOf(error)]);
    }
  }

  /** @param {AbortSignal} until */
  async function showPlayers(until) {
    const report = await call("POST /report", { games }, until);
    const file = { games, given: report.given, claimed };
    const cards = report.players.map((player) => playerCard(player, file));
    refill(players, cards.length > 0 && standings(report.players, cards), ...cards);
    return report;
  }

  /** @param {number} value @param {boolean} going */
  function showProgress(value, going) {
    const max = games.length;
    const words = going ? waiting("") : "";
    // The button stays in place, so that a click that spans an update is not lost.
    if (!progress.lastChild) fill(progress, h("label"), button("", toggle, "small"));
    const [label, control] = progress.children;
    fill(label, words || t("report.progress", { value, max }), h("progress", { value, max }));
    control.textContent = going ? t("review.stop") : t("review.carry_on");
  }

  function toggle() {
    if (running.signal.aborted) reviewAll();
    else running.abort();
  }

  async function reviewAll() {
    running = new AbortController();
    const until = anySignal(signal, running.signal);
    let done = 0;
    showErrors(problems);
    try {
      const { left, given } = await showPlayers(until);
      done = games.length - left.length;
      for (const index of left) {
        showProgress(done, true);
        const { start, moves } = games[index];
        const game = new JudgedGame({ start, moves, given: given[index] }, () => {}, until);
        await game.run();
        until.throwIfAborted();
        if (game.pause) throw new Error(game.pause);
        done += 1;
        const due = done % Math.ceil(games.length / MOST_REPORTS) === 0 || done === games.length;
        if (due) await showPlayers(until);
      }
      refill(progress, !players.firstChild && h("p", {}, t("report.no_moves")));
      announce(t("report.ready"));
    } catch (error) {
      if (!until.aborted) showErrors([messageOf(error)]);
      running.abort();
      showProgress(done, false);
    }
  }

  /** @param {DragEvent} event */
  const onDrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    read(...files);
  };
  document.addEventListener("drop", onDrop, { signal });
  const opening = h(
    "section",
    { class: "card" },
    h("p", {}, games.length ? t("report.games", { count: games.length }) : t("report.intro")),
    cut && h("p", { class: "muted" }, t("report.first_games", { count: games.length })),
    progress,
    h("div", { class: "actions" }, fileButton(t("report.choose"), read, true)),
    errors,
  );
  fill(root, h("div", { class: "sheet report" }, h("h1", {}, t("report.title")), opening, players));
  if (games.length) reviewAll();
}
