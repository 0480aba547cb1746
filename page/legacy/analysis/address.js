/**
 * The analysis board in its address. `moves` is the main line, and `also` the variations, each from
 * the start and parted by full stops. `line` counts to the one shown, and `at` to the move in it.
 */

import { ApiError } from "../../shell/api";
import { href } from "../../shell/router";
import { fetchFrames, movesOf, placeIn } from "../coach/frames.js";
import { Node } from "./tree.js";

const MOST_VARIATIONS = 200;

/**
 * Return the node that an address shows, and whether all of its variations could be read.
 * @param {URLSearchParams} params
 * @param {AbortSignal} signal
 */
export async function readAddress(params, signal) {
  const fetchLine = (/** @type {string} */ moves) =>
    fetchFrames({ start: params.get("start"), moves, facts: true }, signal);
  const given = params.get("also")?.split(".") ?? [];
  // An address that was cut off may end in half a move.
  const variations = given.slice(0, MOST_VARIATIONS).map((line) => movesOf(line).join(""));
  const [main, ...others] = await Promise.all([
    fetchLine(params.get("moves") ?? ""),
    ...variations.map((line) => fetchLine(line).catch(nullIfRefused)),
  ]);
  const root = new Node(main[0]);
  const end = root.extend(main.slice(1));
  const ends = others.map((frames) => frames && root.extend(frames.slice(1)));
  const shown = ends[Number(params.get("line")) - 1] ?? end;
  shown.visit();
  const { path } = shown;
  return {
    node: path[placeIn(params, path.length - 1) ?? path.length - 1],
    whole: others.every(Boolean) && variations.join() === given.join(),
  };
}

/**
 * @param {Node} node
 * @param {string | null} start
 * @param {Record<string, string | null>} others What else the address is to hold.
 */
export function addressOf(node, start, others) {
  const { line, path } = node;
  const end = line[line.length - 1];
  const { leaves } = path[0];
  const [moves, ...variations] = leaves.map((leaf) => leaf.transcript);
  return href("analysis", {
    start,
    moves,
    line: String(leaves.indexOf(end) || ""),
    at: end === node ? null : String(path.length - 1),
    ...others,
    also: variations.join("."), // Last, so that a cut costs the least.
  });
}

/** @param {unknown} error */
function nullIfRefused(error) {
  if (error instanceof ApiError && !error.isTemporary) return null;
  throw error;
}
