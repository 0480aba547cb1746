/** Addresses of the analysis board that carry comments and a game's names. */

import { href } from "../../shell/router";

/** @import { TreeData } from "../../shell/routes" */

/**
 * Return texts by name as one parameter of an address; null if there are none.
 * @param {Record<string, string>} texts
 */
export function packed(texts) {
  return Object.keys(texts).length ? JSON.stringify(texts) : null;
}

/**
 * Return what `packed` wrote. An address may have been cut or altered, and then it gives nothing.
 * @param {string | null} parameter
 * @returns {Record<string, string>}
 */
export function unpacked(parameter) {
  try {
    const entries = Object.entries(JSON.parse(parameter ?? "{}"));
    return Object.fromEntries(entries.filter(([, text]) => typeof text === "string"));
  } catch {
    return {};
  }
}

/**
 * @param {Partial<TreeData>} tree
 * @param {Record<string, string | null>} [place]
 */
export function treeHref({ start, lines = [], comments = {}, details = {} }, place = {}) {
  const [moves, ...others] = lines;
  const notes = { names: packed(details), comments: packed(comments) };
  return href("analysis", { start, moves, ...place, ...notes, also: others.join(".") });
}
