/** Playing on from any position, against any opponent. */

import { call, messageOf } from "../../shell/api";
import { showFailure } from "../../shell/notices";
import { href } from "../../shell/router";
import { t } from "../../shell/words";
import { button } from "../shell/controls.js";
import { openNewGame } from "./new-game.js";

/**
 * @import { Setup } from "./game.js"
 *
 * @typedef {object} Line
 * @property {string | null} [start] A board string; by default, the usual start.
 * @property {string} [moves] Played from there.
 * @property {Setup["color"]} [color] The colour to offer; by default, the side to move.
 */

/**
 * Ask for an opponent and a colour, and begin a game where a line ends.
 * @param {Line} line
 * @param {(setup: Setup) => unknown} [onStart] By default, it goes to the play screen.
 */
export async function playOn({ start = null, moves = "", color }, onStart = beginAndGo) {
  const address = location.hash;
  try {
    const [{ frames }, { suggested }] = await Promise.all([
      call("POST /line", { start, moves }),
      call("GET /ladder", {}),
    ]);
    const { size, rules, turn, over } = frames[frames.length - 1].position;
    if (over) return showFailure(t("game.nothing_to_play"));
    const from = { start: start ?? frames[0].position.board, moves };
    const setup = {
      level: suggested,
      color: color ?? turn,
      size,
      rules,
      balanced: false,
      handicap: 0,
    };
    if (location.hash === address) await openNewGame({ ...setup, ...from }, onStart);
  } catch (error) {
    showFailure(messageOf(error));
  }
}

/**
 * Return a button that plays on from whatever is on the board when it is pressed.
 * @param {() => Line} line
 * @param {string} [kind] As for `button`.
 */
export function playOnButton(line, kind = "small") {
  return button(t("play.on.title"), () => playOn(line()), kind);
}

/**
 * Begin a game from a screen other than Play, and go there.
 * @param {Partial<Setup>} setup
 */
export async function beginAndGo(setup) {
  try {
    await call("POST /games", setup);
    location.hash = href("play");
  } catch (error) {
    showFailure(messageOf(error));
  }
}
