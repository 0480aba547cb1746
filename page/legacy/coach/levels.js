/** How well some moves were played: a skill where there is a ladder, else the share that was sound. */

import { t } from "../../shell/words";

/** @typedef {import("../../shell/routes").Level} Level */

export const PHASES = /** @type {const} */ (["opening", "middle", "ending"]);

/**
 * @param {Level | undefined} level
 * @param {boolean} rated
 */
export function valueIn(level, rated) {
  return (rated ? level?.skill : level?.accuracy) ?? null;
}

/**
 * Return "820" or "64%", or a dash where there were too few moves to tell.
 * @param {Level | undefined} level
 * @param {boolean} rated
 */
export function figureOf(level, rated) {
  const value = valueIn(level, rated);
  if (value === null) return "–";
  return rated ? String(value) : t("trends.percent", { value });
}
