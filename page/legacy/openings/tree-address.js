/** Addresses of Study that carry comments and a game's names. */

import { href } from "../../shell/router";

/**
 * Return texts by name as one parameter of an address; null if there are none.
 * @param {Record<string, string>} texts
 */
function packed(texts) {
  return Object.keys(texts).length ? JSON.stringify(texts) : null;
}

/**
 * @param {{start?: string | null, lines?: string[], comments?: Record<string, string>, details?: Record<string, string>}} tree
 * @param {Record<string, string | null>} [place]
 */
export function treeHref({ start, lines = [], comments = {}, details = {} }, place = {}) {
  const [moves, ...others] = lines;
  const notes = { names: packed(details), comments: packed(comments) };
  return href("analysis", { start, moves, ...place, ...notes, also: others.join(".") });
}
