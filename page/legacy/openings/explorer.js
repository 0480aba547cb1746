/** The explorer: what is played in the position on the board, and the way into the repertoire. */

import { COLORS } from "../../board/squares";
import { call, messageOf, server } from "../../shell/api";
import { href } from "../../shell/router";
import { sentences, sideName, t } from "../../shell/words";
import { refill } from "../coach/parts.js";
import { button, choice, optionsOf } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { renewable } from "../shell/signals.js";
import { ArchivePanel } from "./archive.js";
import { moveTable } from "./move-table.js";
import { chooseOpening } from "./names.js";

/**
 * @import { Color, ExplorerView, PositionView } from "../../shell/routes"
 * @typedef {"book" | "own" | "archive"} Source
 */

/** @type {Source[]} */
export const SOURCES = ["book", "own", "archive"];

export class Explorer {
  element = h("div", { class: "explorer" });
  source;
  /** Whose games of one's own count. @type {Color | null} */
  #color = null;
  #line = { start: /** @type {string | null} */ (null), moves: "" };
  /** @type {PositionView | undefined} */
  #position;
  /** @type {() => Record<string, string>} */
  #comments = () => ({});
  #moves = h("div", { class: "explored" });
  #outcome = h("p", { class: "small-print", role: "status" });
  #adding = h("div", { class: "adding", role: "group", "aria-label": t("repertoire.add_line") });
  #archive;
  #onMove;
  #renew;
  #sides;

  /**
   * @param {object} options
   * @param {Source} options.source
   * @param {(square: string) => void} options.onMove
   * @param {() => void} options.onChange Called when the source has changed.
   * @param {AbortSignal} options.signal
   */
  constructor({ source, onMove, onChange, signal }) {
    this.source = source;
    this.#onMove = onMove;
    this.#renew = renewable(signal);
    this.#archive = new ArchivePanel(() => this.#fetch());
    const named = optionsOf(SOURCES, (name) => t(`explorer.source.${name}`));
    const sources = choice(t("explorer.sources"), named, source, (name) => {
      this.source = /** @type {Source} */ (name);
      this.#fetch();
      onChange();
    });
    const sides = optionsOf(["both", ...COLORS], (side) => t(`explorer.side.${side}`));
    this.#sides = choice(t("explorer.sides"), sides, "both", (side) => {
      this.#color = COLORS.find((color) => color === side) ?? null;
      this.#fetch();
    });
    const lookUp = async () => {
      const opening = await chooseOpening(t("explorer.look_up"));
      if (opening) location.hash = href("analysis", { moves: opening.moves, explore: this.source });
    };
    const adders = COLORS.map((color) =>
      button(t(`repertoire.add_as.${color}`), () => this.#addLine(color), "small"),
    );
    fill(
      this.#adding,
      h("span", { class: "muted small-print" }, t("repertoire.add_line")),
      ...adders,
    );
    const links = h(
      "div",
      { class: "actions" },
      button(t("explorer.look_up"), lookUp, "small"),
      h("a", { class: "button small", href: href("repertoire") }, t("repertoire.title")),
    );
    const { filters, games } = this.#archive;
    const parts = [this.#sides, filters, this.#moves, games, this.#adding, this.#outcome];
    fill(this.element, sources, ...parts, links);
    server.addEventListener("back", () => this.element.hidden || this.#fetch(), { signal });
  }

  /**
   * @param {{start: string | null, moves: string}} line
   * @param {PositionView} position
   * @param {() => Record<string, string>} comments Those along the line.
   */
  show(line, position, comments) {
    this.#line = line;
    this.#position = position;
    this.#comments = comments;
    this.#adding.hidden = !line.moves || Boolean(line.start);
    fill(this.#outcome);
    this.#fetch();
  }

  async #fetch() {
    const signal = this.#renew();
    const { source } = this;
    const asked = { source, ...this.#line, color: this.#color, ...this.#archive.filter };
    const fetchFrom = (offset = 0) => call("POST /explorer", { ...asked, offset }, signal);
    this.#sides.hidden = source !== "own";
    // Until the answer comes, the rows are those of another position.
    this.#moves.setAttribute("aria-busy", "true");
    try {
      const view = await fetchFrom();
      this.#archive.show(view, fetchFrom);
      this.#draw(view);
    } catch (error) {
      if (signal.aborted) return;
      this.#archive.showFault(source === "archive");
      refill(this.#moves, h("p", { class: "error", role: "alert" }, messageOf(error)));
    }
    this.#moves.removeAttribute("aria-busy");
  }

  /** @param {ExplorerView} view */
  #draw({ games, moves, archive }) {
    const turn = this.#position?.turn ?? "black";
    const play = (/** @type {string} */ move) =>
      this.#moves.hasAttribute("aria-busy") || this.#onMove(move);
    const shown = moves.length > 0;
    const note = sentences(
      games || shown ? t("explorer.reached", { count: games }) : t(`explorer.none.${this.source}`),
      shown && t("explorer.values", { side: sideName(turn) }),
      shown && this.source === "book" && t("explorer.credit"),
    );
    refill(
      this.#moves,
      shown && moveTable(moves, turn, play),
      archive?.games !== 0 && h("p", { class: "muted small-print" }, note),
    );
  }

  /** @param {Color} color */
  async #addLine(color) {
    const line = this.#line;
    const added = call("POST /repertoire/{color}", { color, ...line, comments: this.#comments() });
    const text = await added.then(({ text }) => text, messageOf);
    if (line !== this.#line) return;
    fill(this.#outcome, text, " ", h("a", { href: href("drill", { color }) }, t("drill.start")));
    this.#fetch();
  }
}
