/** Games in and out of the page: paste, drop or choose a file; copy or download. */

import { download, messageOf, post, request, upload } from "../shell/api.js";
import { button, choice, fileButton, openDialog } from "../shell/controls.js";
import { fill, h, isEditing, plural } from "../shell/dom.js";
import { kindOf } from "./game.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {object} Found A game in a file.
 * @property {string} start
 * @property {string} moves
 * @property {Record<string, string>} tags
 * @property {number} size
 * @property {string} rules
 * @property {string} score
 */

const LARGEST_FILE_MB = 4;
const ROWS = 50;

/** @type {[string, string][]} */
const FORMATS = [
  ["transcript", "Moves"],
  ["obf", "Board"],
  ["ggf", "GGF"],
  ["sgf", "SGF"],
  ["pgn", "PGN"],
  ["csv", "CSV"],
  ["wthor", "WTHOR"],
];

/**
 * Open whatever is pasted into the page or dropped on it.
 * @param {(game: Game) => void} onOpen
 * @param {AbortSignal} signal
 */
export function acceptGames(onOpen, signal) {
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const take = (event, data) => {
    const given = data?.files[0] ?? data?.getData("text");
    if (!given || (typeof given === "string" && isEditing(event))) return;
    event.preventDefault();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    openImport(onOpen, given);
  };
  document.addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
  document.addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
  document.addEventListener("dragover", (event) => event.preventDefault(), { signal });
}

/**
 * @param {(game: Game) => void} onOpen
 * @param {File | string} [given] Something to read at once.
 */
export function openImport(onOpen, given) {
  const text = h("textarea", { rows: 4, spellcheck: "false", placeholder: "f5d6c3d3c4" });
  const problems = h("div", { class: "error", role: "alert" });
  const readText = () => read(new Blob([text.value]));
  const body = h(
    "div",
    { class: "stack" },
    h("label", { class: "field" }, h("span", {}, "Paste a game or a position"), text),
    h(
      "p",
      { class: "muted" },
      "A move list, a board, GGF, SGF, PGN, WTHOR, CSV or Othello Quest. You can also paste or drop one straight onto the board.",
    ),
    h(
      "div",
      { class: "actions" },
      fileButton("Choose a file", read),
      button("Open", readText, "primary"),
    ),
  );
  const dialog = openDialog("Open a game", body, problems);

  /** @param {() => Promise<void>} work */
  async function reporting(work) {
    fill(problems);
    dialog.setAttribute("aria-busy", "true");
    await work().catch((error) => fill(problems, messageOf(error)));
    dialog.removeAttribute("aria-busy");
  }

  /** @param {Blob} file */
  function read(file) {
    return reporting(async () => {
      const { games, errors, more } = await upload("files", file, LARGEST_FILE_MB);
      if (games.length === 1 && !errors.length) return open(games[0]);
      fill(problems, ...errors.map((/** @type {string} */ error) => h("p", {}, error)));
      if (!games.length) return;
      fill(body, ...chooser(games, more, (game) => reporting(() => open(game))));
      body.querySelector("input")?.focus();
    });
  }

  /** @param {Found} found */
  async function open({ start, moves, tags }) {
    if (!dialog.open) return;
    const game = await post("files/open", { start, moves, tags });
    dialog.close();
    onOpen(game);
  }

  if (typeof given === "string") {
    text.value = given.slice(0, 100_000);
    read(new Blob([given]));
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
    const title = `${index + 1}. ${players || "A position"}`;
    const kind = kindOf(game) !== "Othello" && kindOf(game);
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
    fill(list, ...items, cut && h("li", {}, button("Show more", showMore, "small")));
    const shown = cut ? `Showing ${most.toLocaleString("en")} of ` : "";
    const rest = more ? ` Only the file's first ${plural(games.length, "game")} were read.` : "";
    count.textContent = `${shown}${plural(matches.length, "game")}.${rest}`;
  }

  show(ROWS);
  const label = h("span", {}, "Choose a game, or search by player, event or date");
  return [h("label", { class: "field" }, label, search), list, count];
}

/** @param {Game} game */
export function openExport(game) {
  let format = "transcript";
  const text = h("textarea", { rows: 5, readonly: true });
  const outcome = h("p", { role: "status", class: "muted outcome" });
  const path = () => `games/${game.id}/file?format=${format}`;
  const say = (/** @type {unknown} */ message) => fill(outcome, messageOf(message));
  const copyButton = button("Copy", copy, "primary");

  /** @param {string} chosen */
  async function show(chosen) {
    format = chosen;
    say("");
    text.value = "";
    copyButton.disabled = true;
    try {
      const content = await (await request("GET", path())).text();
      if (format !== chosen) return;
      if (format === "wthor") return say("WTHOR is not text, so it can only be downloaded.");
      text.value = content.trim();
      copyButton.disabled = false;
    } catch (error) {
      if (format === chosen) say(error);
    }
  }

  async function copy() {
    text.select();
    // A page shared over plain HTTP has no clipboard object; the older command still works there.
    const copied = await (navigator.clipboard?.writeText(text.value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    say(copied ? "Copied." : "The text is selected: copy it from there.");
  }

  const save = button("Download", () => download(path()).catch(say));
  openDialog(
    "Copy or download this game",
    choice("Format", FORMATS, format, show),
    h("label", { class: "field" }, h("span", {}, "Text"), text),
    h("div", { class: "actions" }, outcome, save, copyButton),
  );
  show(format);
}
