/** What the analysis board has for study: the opening's name, the explorer, comments and files. */

import { call, messageOf } from "../../shell/api";
import { readFiles, saveFile } from "../../shell/files";
import { setNotice } from "../../shell/notices";
import { labels, t } from "../../shell/words";
import { button, choice, fileButton, openDialog, optionsOf } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { Explorer, SOURCES } from "./explorer.js";
import { packed, treeHref, unpacked } from "./tree-address.js";

/** @import { Node } from "../analysis/tree.js" */

const LARGEST_FILE_MB = 4;
const LONGEST_COMMENT = 4000;
const DETAILS = ["black", "white", "event", "date"];

export class Study {
  /** The opening's name, and the players' if the game came with them. */
  name = h("p", { class: "opening-name muted small-print" });
  fileButton = button(t("explorer.file.button"), () => this.#openFiles(), "quiet small");
  comment = h("textarea", {
    class: "own-comment",
    rows: 1,
    maxlength: LONGEST_COMMENT,
    "aria-label": t("explorer.comment"),
    placeholder: t("explorer.comment"),
  });
  /** The choice between the engine and the explorer, and then each of them. */
  tabs;
  #details;
  #engine;
  #explorer;
  #node;
  #start;

  /**
   * @param {object} options
   * @param {Node} options.node
   * @param {string | null} options.start
   * @param {HTMLElement[]} options.engine What the explorer takes the place of.
   * @param {(square: string) => void} options.onMove
   * @param {() => void} options.onChange Called when `params` has changed.
   * @param {AbortSignal} options.signal
   */
  constructor({ node, start, engine, onMove, onChange, signal }) {
    const params = new URLSearchParams(location.hash.split("?")[1]);
    const source = SOURCES.find((name) => name === params.get("explore"));
    const names = Object.entries(unpacked(params.get("names")));
    const comments = unpacked(params.get("comments"));
    for (const each of nodesOf(node.path[0])) each.comment ??= comments[each.transcript];
    this.#details = Object.fromEntries(names.filter(([name]) => DETAILS.includes(name)));
    if (params.has("first")) setNotice("first-game", t("explorer.file.first_only"));
    signal.addEventListener("abort", () => setNotice("first-game", null));
    this.#node = node;
    this.#start = start;
    this.#engine = h("div", { class: "engine-tab", hidden: Boolean(source) }, ...engine);
    this.#explorer = new Explorer({ source: source ?? "book", onMove, onChange, signal });
    this.#explorer.element.hidden = !source;
    const options = optionsOf(["engine", "openings"], (tab) => t(`explorer.tab.${tab}`));
    const tabs = choice(t("explorer.tabs"), options, source ? "openings" : "engine", (tab) => {
      this.#engine.hidden = tab !== "engine";
      this.#explorer.element.hidden = tab === "engine";
      this.show(this.#node);
      onChange();
    });
    tabs.classList.add("tabs");
    this.tabs = [tabs, this.#engine, this.#explorer.element];
    this.comment.addEventListener("input", () => {
      this.#node.comment = this.comment.value;
      this.#fitComment();
      onChange();
    });
    // Captured, since elsewhere a dropped game opens on Play, without its variations.
    addEventListener("drop", (event) => this.#drop(event), { capture: true, signal });
  }

  /** Its part of the address. */
  get params() {
    const written = commentsOf(nodesOf(this.#node.path[0]).filter(({ comment }) => comment));
    return {
      explore: this.#engine.hidden ? this.#explorer.source : null,
      names: packed(this.#details),
      comments: packed(written),
    };
  }

  /** @param {Node} node */
  show(node) {
    this.#node = node;
    const { black, white, event, date } = this.#details;
    const opening = node.path.findLast(({ frame }) => frame.opening)?.frame.opening;
    const players = (black || white) && `${black || "?"} – ${white || "?"}`;
    fill(this.name, [opening, labels(players, event, date)].filter(Boolean).join(" · "));
    this.comment.value = node.comment ?? "";
    this.#fitComment();
    if (!this.#engine.hidden) return;
    const line = { start: this.#start, moves: node.transcript };
    this.#explorer.show(line, node.frame.position, () => commentsOf(node.path));
  }

  #fitComment() {
    const lines = this.comment.value.split("\n").map((line) => Math.ceil(line.length / 36) || 1);
    const rows = lines.reduce((sum, count) => sum + count);
    this.comment.rows = Math.min(6, rows);
  }

  /** @param {DragEvent} event */
  #drop(event) {
    const [file, another] = event.dataTransfer?.files ?? [];
    if (event.defaultPrevented || another || !/\.(pgn|sgf)$/i.test(file?.name ?? "")) return;
    event.preventDefault();
    this.#openFiles(file);
  }

  /** @param {File} [dropped] */
  #openFiles(dropped) {
    const problem = h("p", { class: "error", role: "alert" });
    const report = (/** @type {unknown} */ error) => fill(problem, messageOf(error));
    const save = async (/** @type {"pgn" | "sgf"} */ format) => {
      const [root] = this.#node.path;
      const lines = root.leaves.map((leaf) => leaf.transcript);
      const details = { black: "", white: "", event: "", date: "", ...this.#details };
      const tree = { lines, comments: commentsOf(nodesOf(root)), details };
      saveFile(await call("POST /tree/file", { format, start: this.#start, ...tree }));
      dialog.close();
    };
    const open = async (/** @type {File} */ chosen) => {
      const file = await readFiles([chosen], LARGEST_FILE_MB);
      const { tree, more } = await call("POST /tree/open", { file });
      if (!dialog.open) return;
      dialog.close();
      location.hash = treeHref(tree, { first: more ? "yes" : null });
    };
    const dialog = openDialog(
      t("explorer.file.title"),
      h("p", { class: "muted" }, t("explorer.file.about")),
      h(
        "div",
        { class: "actions" },
        fileButton(t("explorer.file.open"), (file) => open(file).catch(report)),
        button(t("explorer.file.save", { format: "PGN" }), () => save("pgn").catch(report)),
        button(t("explorer.file.save", { format: "SGF" }), () => save("sgf").catch(report)),
      ),
      problem,
    );
    if (dropped) open(dropped).catch(report);
  }
}

/**
 * @param {Node} node
 * @returns {Node[]}
 */
function nodesOf(node) {
  return [node, ...node.children.flatMap(nodesOf)];
}

/**
 * Return the comments by transcript. One that the player has wiped out is there, empty.
 * @param {Node[]} nodes
 */
function commentsOf(nodes) {
  const said = nodes.filter(({ comment }) => comment !== undefined);
  return Object.fromEntries(said.map((node) => [node.transcript, node.comment ?? ""]));
}
