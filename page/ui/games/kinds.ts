/** The kinds of game, and the addresses of games. */

import type { Position } from "../../board/squares";
import { href } from "../../shell/router";
import type { Color, GameView } from "../../shell/routes";
import { t } from "../../shell/words";
import { optionsOf } from "../fields";

interface Kind {
  size: number;
  rules: string;
}

const USUAL_START = `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`;

export const SIZES = optionsOf([4, 6, 8], (size) => `${size}×${size}`);
export const RULES = optionsOf<Position["rules"]>(["othello", "reversi"], (rules) =>
  t(`play.new.${rules}`),
);

/** Whether it is 8×8 Othello, which alone has the ladder. */
export function isUsual({ size, rules }: Kind) {
  return size === 8 && rules === "othello";
}

/** Return "Othello" or "Reversi 6×6". */
export function kindOf({ size, rules }: Kind) {
  const name = t(`play.rules.${rules}`);
  return size === 8 ? name : t("play.kind", { rules: name, size });
}

/** Return where a game is played: one with a friend has its own address, and any other is open. */
export function gameHref({ id, friend }: GameView) {
  return friend ? href("game", { id }) : href("play");
}

/** Return where the coach reviews a game. Its id tells it from another with the same moves. */
export function reviewHref(start: string, moves: string, side: Color | null, game: string) {
  return href("review", { start: start === USUAL_START ? null : start, moves, side, game });
}
