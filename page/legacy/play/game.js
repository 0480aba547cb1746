import { t } from "../../shell/words";
import { isUsual, kindOf } from "../../ui/games/kinds";
import { optionsOf } from "../shell/controls.js";

export { kindOf, reviewHref } from "../../ui/games/kinds";

/** @param {{size: number, rules: string}} kind */
export function unusualKind(kind) {
  return !isUsual(kind) && kindOf(kind);
}

export const SIZE_OPTIONS = optionsOf(["4", "6", "8"], (size) => `${size}×${size}`);
export const RULES_OPTIONS = optionsOf(["othello", "reversi"], (rules) => t(`play.rules.${rules}`));
