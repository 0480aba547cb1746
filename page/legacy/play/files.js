/** Games in and out of the page: paste, drop or choose a file; copy or download. */

import { call, messageOf } from "../../shell/api";
import { copyFrom } from "../../shell/clipboard";
import { readFiles, saveFile } from "../../shell/files";
import { setNotice } from "../../shell/notices";
import { status } from "../../shell/status";
import { sentences, t } from "../../shell/words";
import { addAllButton } from "../openings/archive.js";
import { offerExports } from "../record/import.js";
import { openReport } from "../report/games.js";
import { button, choice, fileButton, oneAtATime, openDialog } from "../shell/controls.js";
import { fill, h, isEditing } from "../shell/dom.js";
import { unusualKind } from "./game.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("../../shell/routes").FoundGame} Found
 */

const LARGEST_FILE_MB = 4;
const ROWS = 50;

/** @type {[string, string][]} */
const FORMATS = [
  ["transcript", t("open.format.transcript")],
  ["obf", t("open.format.obf")],
  ["ggf", "GGF"],
  ["sgf", "SGF"],
  ["pgn", "PGN"],
  ["csv", "CSV"],
  ["wthor", "WTHOR"],
];

/**
 * Open whatever is dropped on any screen, unless that screen takes the drop itself.
 * @param {(game: Game) => void} onOpen
 */
export function acceptDrops(onOpen) {
  // Dragging a link or a piece of the page's own text is no request to open it.
  let fromPage = false;
  for (const type of ["dragstart", "dragend"]) {
    addEventListener(type, () => {
      fromPage = type === "dragstart";
    });
  }
  addEventListener("dragover", (event) => fromPage || event.preventDefault());
  addEventListener("drop", (event) => fromPage || take(event, event.dataTransfer, onOpen));
}

/**
 * Open whatever is pasted into the page.
 * @param {(game: Game) => void} onOpen
 * @param {AbortSignal} signal
 */
export function acceptPastes(onOpen, signal) {
  addEventListener("paste", (event) => take(event, event.clipboardData, onOpen), { signal });
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 * @param {(game: Game) => void} onOpen
 */
async function take(event, data, onOpen) {
  const files = [...(data?.files ?? [])];
  const text = !files.length && !isEditing(event) && data?.getData("text");
  if (event.defaultPrevented || !(files.length || text)) return;
  event.preventDefault();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const given = text || (await offerExports(files));
  if (given.length) openImport(onOpen, given);
}

/**
 * @param {(game: Game) => void} onOpen
 * @param {File[] | string} [given] Something to read at once.
 */
export function openImport(onOpen, given) {
  const text = h("textarea", { rows: 4, spellcheck: "false", placeholder: "f5d6c3d3c4" });
  const problems = h("div", { class: "error", role: "alert" });
  const readText = () => read([new File([text.value], "")]);
  const readChosen = async (/** @type {File[]} */ ...files) => {
    const others = await offerExports(files);
    if (others.length) read(others);
  };
  const body = h(
    "div",
    { class: "stack" },
    h("label", { class: "field" }, h("span", {}, t("open.paste")), text),
    h("p", { class: "muted" }, t("open.formats")),
    h(
      "div",
      { class: "actions" },
      fileButton(t("open.choose_file"), readChosen, true),
      button(t("open.open"), readText, "primary"),
    ),
  );
  const toArchive = h("div", { class: "actions", hidden: true });
  const dialog = openDialog(t("open.title"), body, problems, toArchive);

  /** @param {() => Promise<void>} work */
  async function reporting(work) {
    fill(problems);
    dialog.setAttribute("aria-busy", "true");
    await work().catch((error) => fill(problems, messageOf(error)));
    dialog.removeAttribute("aria-busy");
  }

  /** @param {File[]} files */
  function read(files) {
    return reporting(async () => {
      // The archive takes larger files than this dialog does.
      fill(toArchive, addAllButton(files));
      toArchive.hidden = status.value.guest || new Blob(files).size <= LARGEST_FILE_MB * 2 ** 20;
      const file = await readFiles(files, LARGEST_FILE_MB);
      const { games, errors, notes, more } = await call("POST /files", { file });
      toArchive.hidden = status.value.guest || games.length < 2;
      if (games.length === 1 && !errors.length) {
        await open(games[0]);
        setNotice("file", null);
        return setNotice("file", sentences(...notes));
      }
      const remarks = notes.map((note) => h("p", { class: "muted" }, note));
      fill(problems, ...errors.map((error) => h("p", {}, error)), ...remarks);
      if (!games.length) return;
      const choose = oneAtATime((/** @type {Found} */ game) => reporting(() => open(game)));
      const report = button(t("report.on_these"), () => openReport(games, errors), "small");
      fill(body, ...chooser(games, more, choose), report);
      body.querySelector("input")?.focus();
    });
  }

  /** @param {Found} found */
  async function open({ start, moves, tags, details }) {
    if (!dialog.open) return;
    const game = await call("POST /files/open", { start, moves, tags, details });
    dialog.close();
    onOpen(game);
  }

  if (typeof given === "string") {
    text.value = given.slice(0, 100_000);
    read([new File([given], "")]);
  } else if (given) {
    read(given);
  }
}

/**
 * @param {Found[]} games
 * @param {boolean} more Whether the file holds more games than were read.
 * @param {(game: Found) => unknown} onChoose
 */
function chooser(games, more, onChoose) {
  const rows = games.map((game, index) => {
    const { black, white, event, date } = game.tags;
    const players = black || white ? `${black || "?"} – ${white || "?"}` : game.moves.slice(0, 24);
    const title = `${index + 1}. ${players || t("open.position")}`;
    const kind = unusualKind(game);
    return { game, title, detail: [game.score, kind, event, date].filter(Boolean).join(" · ") };
  });
  const list = h("ul", { class: "found" });
  const count = h("p", { class: "muted", role: "status" });
  const search = h("input", { type: "search", oninput: () => show(ROWS) });

  /** @param {number} most */
  function show(most) {
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = rows.filter(({ title, detail }) =>
      words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)),
    );
    const items = matches.slice(0, most).map(({ game, title, detail }) => {
      const lines = [h("strong", {}, title), h("span", { class: "muted" }, detail)];
      return h("li", {}, h("button", { type: "button", onclick: () => onChoose(game) }, ...lines));
    });
    const showMore = () => {
      show(2 * most);
      list.querySelectorAll("button")[most].focus();
    };
    const cut = matches.length > most;
    fill(list, ...items, cut && h("li", {}, button(t("shell.show_more"), showMore, "small")));
    const total = matches.length;
    count.textContent = sentences(
      cut ? t("open.showing", { most, total }) : t("open.count", { count: total }),
      more && t("open.only_first", { count: games.length }),
    );
  }

  show(ROWS);
  const label = h("span", {}, t("open.search"));
  return [h("label", { class: "field" }, label, search), list, count];
}

/**
 * @param {Game} game
 * @param {number} played How many of its moves are on the board that is shown.
 */
export function openExport(game, played) {
  let format = "transcript";
  const text = h("textarea", { rows: 5, readonly: true });
  const outcome = h("p", { role: "status", class: "muted outcome" });
  const leftOut = h("p", { class: "muted small-print", hidden: true });
  const asked = () => ({ game_id: game.id, format, played });
  const file = () => call("GET /games/{game_id}/file", asked());
  const say = (/** @type {unknown} */ message) => fill(outcome, messageOf(message));
  const copyButton = button(t("open.export.copy"), copy, "primary");

  /** @param {string} chosen */
  async function show(chosen) {
    format = chosen;
    say("");
    text.value = "";
    leftOut.hidden = true;
    copyButton.disabled = true;
    try {
      const [content, { notes }] = await Promise.all([
        file().then(({ blob }) => blob.text()),
        call("GET /games/{game_id}/left-out", asked()),
      ]);
      if (format !== chosen) return;
      fill(leftOut, sentences(...notes));
      leftOut.hidden = !notes.length;
      if (format === "wthor") return say(t("open.export.not_text"));
      text.value = content.trim();
      copyButton.disabled = false;
    } catch (error) {
      if (format === chosen) say(error);
    }
  }

  async function copy() {
    const copied = await copyFrom(text);
    say(copied ? t("open.export.copied") : t("open.export.selected"));
  }

  const save = button(t("open.export.download"), () => file().then(saveFile, say));
  openDialog(
    t("open.export.title"),
    played < game.transcript.length / 2 && h("p", {}, t("open.export.partial", { count: played })),
    choice(t("open.export.format"), FORMATS, format, show),
    h("label", { class: "field" }, h("span", {}, t("open.export.text")), text),
    leftOut,
    h("div", { class: "actions" }, outcome, save, copyButton),
  );
  show(format);
}
