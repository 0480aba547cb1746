/** The analysis board. The address holds its moves, so it can be bookmarked. */

import { preview } from "../../board/squares";
import { call, messageOf, server } from "../../shell/api";
import { setNotice } from "../../shell/notices";
import { href } from "../../shell/router";
import { sentences, sideName, t } from "../../shell/words";
import { aftermath, fetchFrames, movesOf, narrate, outlook, signed } from "../coach/frames.js";
import { disc, keepAddress, linkButton, refill, stepper, waiting } from "../coach/parts.js";
import { Study } from "../openings/study.js";
import { playOnButton } from "../play/play-on.js";
import { Board } from "../shell/board.js";
import { button, choice } from "../shell/controls.js";
import { announce, fill, h, isPlainKey } from "../shell/dom.js";
import { anySignal, renewable } from "../shell/signals.js";
import { turnButton } from "../shell/turn.js";
import { addressOf, readAddress } from "./address.js";
import { OVERLAYS } from "./overlays.js";
import { mountSetup } from "./setup.js";
import { movesAfter } from "./tree.js";

/**
 * @typedef {import("./overlays.js").Value} Value
 * @typedef {import("./tree.js").Node} Node
 * @typedef {{moves: Value[], depth: number, more: boolean, effort: number}} Search
 */

const LINES_SHOWN = 3;
/** @type {Search} */
const NOT_BEGUN = { moves: [], depth: 0, more: true, effort: 0 };

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { params, signal }) {
  const { node, whole } = await readAddress(params, signal);
  const overlay = Object.keys(OVERLAYS).find((name) => name === params.get("show")) ?? "values";
  new AnalysisScreen(root, node, params.get("start"), overlay, signal);
  if (!whole) setNotice("address", t("analysis.cut_off"));
  signal.addEventListener("abort", () => setNotice("address", null));
}

class AnalysisScreen {
  /** What the engine has found, by board string. @type {Map<string, Search>} */
  #searches = new Map();
  /** Latest last. @type {{count: number, restore: () => Node}[]} */
  #deleted = [];
  #closing = new AbortController();
  /** Moves wait their turn, so that one typed quickly after another is not lost. */
  #moving = Promise.resolve();
  #review = linkButton(t("analysis.review"), href("review"));
  #delete = button(t("analysis.delete"), () => this.#deleteMove(), "quiet small");
  #restore = button("", () => this.#restoreMoves(), "small");
  #verdict = h("div", { class: "comment" });
  #lines = h("div", { class: "lines" });
  #legend = h("p", { class: "legend muted small-print" });
  #tree = h("div", { class: "tree", role: "group", "aria-label": t("analysis.moves") });
  #board;
  #node;
  #overlay;
  #renew;
  #signal;
  #start;
  #study;

  /**
   * @param {HTMLElement} root
   * @param {Node} node
   * @param {string | null} start
   * @param {string} overlay
   * @param {AbortSignal} visit
   */
  constructor(root, node, start, overlay, visit) {
    const signal = anySignal(visit, this.#closing.signal);
    this.#node = node;
    this.#start = start;
    this.#overlay = overlay;
    this.#signal = signal;
    this.#renew = renewable(signal);
    this.#board = new Board({ onSquare: (square) => this.#queue(square), typeAnywhere: signal });
    const overlays = Object.entries(OVERLAYS).map(
      ([name, { title }]) => /** @type {[string, string]} */ ([name, title]),
    );
    const setUp = button(t("analysis.set_up"), () => this.#setUp(root, visit), "small");
    const overlayChoice = choice(t("analysis.overlay"), overlays, overlay, (name) =>
      this.#showOverlay(name),
    );
    this.#study = new Study({
      node,
      start,
      engine: [this.#lines, overlayChoice, this.#legend],
      onMove: (square) => this.#queue(square),
      onChange: () => this.#updateAddress(),
      signal,
    });
    const panel = h(
      "div",
      { class: "panel" },
      h("div", { class: "heading" }, h("h1", {}, t("shell.view.analysis")), setUp, this.#review),
      this.#study.name,
      this.#verdict,
      stepper((by) => this.#step(by), signal),
      ...this.#study.tabs,
      this.#tree,
      this.#study.comment,
      h(
        "div",
        { class: "actions" },
        playOnButton(() => ({ start, moves: this.#node.transcript })),
        turnButton(this.#board),
      ),
      h("div", { class: "foot" }, this.#study.fileButton, this.#restore, this.#delete),
    );
    fill(root, h("div", { class: "stage coach analysis" }, this.#board.element, panel));
    this.#tree.addEventListener("keydown", (event) => this.#switchVariation(event));
    server.addEventListener("back", () => this.#think(), { signal });
    this.#go(node);
  }

  get #search() {
    return this.#searches.get(this.#node.frame.position.board) ?? NOT_BEGUN;
  }

  /** @param {Node} node */
  #go(node) {
    this.#node = node;
    node.visit();
    this.#draw();
    this.#drawTree();
    this.#study.show(node);
    this.#updateAddress();
    announce(narrate(node.frame));
    this.#think();
  }

  /** @param {number} by */
  #step(by) {
    const { line, path } = this.#node;
    this.#go(line[Math.max(0, Math.min(line.length - 1, path.length - 1 + by))]);
  }

  /** @param {KeyboardEvent} event */
  #switchVariation(event) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by || !isPlainKey(event)) return;
    event.preventDefault();
    const siblings = this.#node.parent?.children ?? [];
    const sibling = siblings[siblings.indexOf(this.#node) + by];
    if (sibling) this.#go(sibling);
  }

  /** @param {string} square */
  #queue(square) {
    this.#moving = this.#moving.then(() => this.#play(square));
  }

  /** @param {string} square */
  async #play(square) {
    const node = this.#node;
    const { position } = node.frame;
    if (position.moves[square]) {
      this.#renew();
      this.#board.show({ position: preview(position, square), last: square });
    } else this.#board.refuse(square);
    try {
      const line = { start: position.board, moves: square, facts: true };
      const after = node.extend((await fetchFrames(line, this.#signal)).slice(1));
      this.#go(node === this.#node ? after : this.#node);
    } catch (error) {
      if (!this.#signal.aborted) this.#complain(error);
    }
  }

  #deleteMove() {
    const { parent } = this.#node;
    if (!parent) return;
    const count = this.#node.size;
    this.#deleted.push({ count, restore: this.#node.remove() });
    this.#go(parent);
    announce(t("analysis.deleted", { count }));
  }

  #restoreMoves() {
    const last = this.#deleted.pop();
    if (!this.#deleted.length) this.#board.focus();
    if (last) this.#go(last.restore());
  }

  /** Value every move, a little deeper with each request, until the player moves on. */
  async #think() {
    const signal = this.#renew();
    const { board } = this.#node.frame.position;
    try {
      while (this.#search.more) {
        const known = this.#search;
        const found = await call("POST /values", { board, effort: known.effort }, signal);
        // On a busy server, more effort can get less far.
        const deeper = found.depth >= known.depth ? found : known;
        this.#searches.set(board, { ...deeper, more: found.more, effort: known.effort + 1 });
        this.#draw();
      }
      const [best] = this.#search.moves;
      if (best) announce(sentences(t("analysis.best", { move: best.move }), this.#outlook()));
    } catch (error) {
      if (!signal.aborted) this.#complain(error);
    }
  }

  /** @param {unknown} error */
  #complain(error) {
    this.#draw(messageOf(error));
    announce(messageOf(error));
  }

  #outlook() {
    const { moves } = this.#search;
    if (!moves.length) return waiting(t("shell.looking"));
    const { score } = moves[0];
    const proven = moves.every(({ exact }) => exact);
    return outlook(this.#node.frame.position.turn === "black" ? score : -score, proven);
  }

  /** @param {string} [complaint] */
  #draw(complaint) {
    const { frame } = this.#node;
    const { position, move, facts: features } = frame;
    const { moves, depth, more } = this.#search;
    const { turn, over, counts, supply } = position;
    const drawn = features && OVERLAYS[this.#overlay].draw({ features, values: moves, turn });
    this.#board.show({ position, last: move, showMoves: true, marks: drawn?.marks });
    fill(this.#legend, drawn?.text);
    const estimated = moves.some(({ exact }) => !exact);
    const notes = [
      t("line.counts", counts),
      supply && t("analysis.in_hand", supply),
      estimated && t(more ? "analysis.looking" : "analysis.looked", { count: depth }),
      !over && aftermath(frame),
    ];
    fill(
      this.#verdict,
      over
        ? h("h2", {}, t("analysis.game_over"))
        : h("h2", {}, disc(turn), t("play.to_move", { name: sideName(turn) })),
      h("p", {}, complaint ?? (over ? aftermath(frame) : this.#outlook())),
      h("p", { class: "muted small-print" }, sentences(...notes)),
    );
    refill(this.#lines, ...moves.slice(0, LINES_SHOWN).map((value) => this.#lineButton(value)));
  }

  /** @param {Value} value */
  #lineButton({ move, score, line }) {
    return h(
      "button",
      { type: "button", "data-name": move, onclick: () => this.#queue(move) },
      h("strong", {}, `${move} `),
      h("span", { class: "tag" }, `${signed(score)} `),
      h("span", { class: "muted" }, movesOf(line).slice(1, 9).join(" ")),
    );
  }

  #drawTree() {
    const tree = this.#tree;
    const hadFocus = tree.contains(document.activeElement);
    const moves = movesAfter(this.#node.path[0], this.#node, (node) => this.#go(node));
    const help = t("analysis.help");
    fill(
      tree,
      moves.length ? h("div", { class: "chips" }, ...moves) : h("p", { class: "muted" }, help),
    );
    this.#delete.setAttribute("aria-disabled", String(!this.#node.parent));
    const count = this.#deleted.at(-1)?.count ?? 0;
    this.#restore.hidden = !count;
    fill(this.#restore, t("analysis.restore", { count }));
    const current = /** @type {HTMLElement | null} */ (tree.querySelector("[tabindex='0']"));
    if (!current) return;
    if (hadFocus) current.focus({ preventScroll: true });
    tree.scrollTop = current.offsetTop - tree.clientHeight / 2;
  }

  /** @param {string} name */
  #showOverlay(name) {
    this.#overlay = name;
    this.#draw();
    this.#updateAddress();
    announce(this.#legend.textContent ?? "");
  }

  #updateAddress() {
    const overlay = this.#overlay === "values" ? null : this.#overlay;
    const game = { start: this.#start, moves: this.#node.line.at(-1)?.transcript };
    keepAddress(addressOf(this.#node, this.#start, { show: overlay, ...this.#study.params }));
    this.#review.href = href("review", game);
    this.#review.hidden = !game.moves;
  }

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} visit
   */
  #setUp(root, visit) {
    const editing = new AbortController();
    /** @param {import("./setup.js").Line | null} line */
    const onDone = (line) => {
      editing.abort();
      const address = line && href("analysis", line);
      if (address && address !== location.hash) location.hash = address;
      else new AnalysisScreen(root, this.#node, this.#start, this.#overlay, visit).#board.focus();
    };
    this.#closing.abort();
    mountSetup(root, this.#node.frame.position, onDone, anySignal(visit, editing.signal));
  }
}
