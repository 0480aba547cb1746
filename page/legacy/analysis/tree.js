/** The moves on the analysis board: a line, and the variations that branch from it. */

import { colorName, labels, t } from "../../shell/words";
import { disc } from "../coach/parts.js";
import { h } from "../shell/dom.js";

/** @typedef {import("../coach/frames.js").Frame} Frame */

export class Node {
  /** The first is the main line. @type {Node[]} */
  children = [];
  /** The child last visited, which stepping forward follows. @type {Node | undefined} */
  favourite;
  /** @type {string | undefined} */
  comment;

  /**
   * @param {Frame} frame
   * @param {Node | null} parent
   */
  constructor(frame, parent = null) {
    this.frame = frame;
    this.parent = parent;
  }

  /** The nodes from the start to this one. @returns {Node[]} */
  get path() {
    return [...(this.parent?.path ?? []), this];
  }

  /** The nodes from the start, through this one, to the end of its line. @returns {Node[]} */
  get line() {
    return (this.favourite ?? this.children[0])?.line ?? this.path;
  }

  /** The ends of all the lines through this node. @returns {Node[]} */
  get leaves() {
    return this.children.length ? this.children.flatMap((child) => child.leaves) : [this];
  }

  get transcript() {
    return this.path.map(({ frame }) => frame.move).join("");
  }

  /**
   * Add the moves that are not yet in the tree, and return the node of the last.
   * @param {Frame[]} frames
   * @returns {Node}
   */
  extend([frame, ...rest]) {
    if (!frame) return this;
    let child = this.children.find((each) => each.frame.move === frame.move);
    if (!child) {
      child = new Node(frame, this);
      this.children.push(child);
    }
    return child.extend(rest);
  }

  /** Make this the line that stepping forward follows. */
  visit() {
    for (const node of this.path) if (node.parent) node.parent.favourite = node;
  }

  /** How many moves this one and all after it come to. @returns {number} */
  get size() {
    return this.children.reduce((sum, child) => sum + child.size, 1);
  }

  /**
   * Take this move, and all after it, out of the tree. Return a function that puts them back, among
   * whatever has been played since, and returns this move's node.
   */
  remove() {
    const { parent } = this;
    if (!parent) return () => this;
    const place = parent.children.indexOf(this);
    parent.children.splice(place, 1);
    parent.favourite = undefined;
    return () => {
      const [root] = parent.path;
      /** @type {(node: Node) => Node} */
      const graft = (node) => {
        const grafted = root.extend(node.path.slice(1).map(({ frame }) => frame));
        grafted.comment ??= node.comment;
        node.children.forEach(graft);
        return grafted;
      };
      const restored = graft(this);
      const siblings = restored.parent?.children ?? [];
      siblings.splice(place, 0, ...siblings.splice(siblings.indexOf(restored), 1));
      return restored;
    };
  }
}

/**
 * Return the moves after a node as buttons, each variation indented under the move it replaces.
 * @param {Node} node
 * @param {Node} current
 * @param {(node: Node) => void} onChoose
 * @returns {HTMLElement[]}
 */
export function movesAfter(node, current, onChoose) {
  const [main, ...others] = node.children;
  if (!main) return [];
  /** @param {Node} each */
  const chip = (each) => {
    const { move, color } = each.frame;
    const number = each.path.length - 1;
    const attributes = {
      type: "button",
      "aria-label": labels(
        `${number} ${move}`,
        colorName(color),
        each !== main && t("analysis.variation"),
      ),
      "aria-current": each === current && "step",
      "data-commented": Boolean(each.comment),
      tabindex: each === (current.parent ? current : current.children[0]) ? 0 : -1,
      onclick: () => onChoose(each),
    };
    return h("button", attributes, h("small", {}, `${number} `), color && disc(color), move);
  };
  const variations = others.map((each) =>
    h("div", { class: "chips variation" }, chip(each), ...movesAfter(each, current, onChoose)),
  );
  return [chip(main), ...variations, ...movesAfter(main, current, onChoose)];
}
