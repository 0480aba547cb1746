/** Choosing the game whose moves are to be guessed, and the side. */

import { call, messageOf } from "../../shell/api";
import { href } from "../../shell/router";
import { dateOf, labels, t } from "../../shell/words";
import { openGames } from "../../ui/files/given";
import { actions, linkButton } from "../coach/parts.js";
import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";

/** @import { PastGameView } from "../../shell/routes" */

/** A game with fewer moves has next to nothing to guess. */
const FEWEST_MOVES = 6;

/** @param {AbortSignal} signal */
export async function gameChoice(signal) {
  const { games } = await call("GET /games", {}, signal);
  const rows = games.filter(({ transcript }) => transcript.length >= 2 * FEWEST_MOVES).map(row);
  const problem = h("p", { class: "error", role: "alert" });
  const useModelGame = async () => {
    try {
      const seed = Math.floor(Math.random() * 1e9);
      location.hash = href("guess", await call("POST /guess/game", { seed }, signal));
    } catch (error) {
      fill(problem, messageOf(error));
    }
  };
  const openAny = () =>
    openGames(({ frames, transcript }) => {
      location.hash = href("guess", { start: frames[0].position.board, moves: transcript });
    });
  return sheet(
    h("p", {}, t("guess.how")),
    actions(
      button(t("guess.model_game"), useModelGame, "primary"),
      button(t("guess.open"), openAny),
    ),
    problem,
    rows.length > 0 && h("h2", {}, t("guess.your_games")),
    rows.length > 0 && h("ul", { class: "drills" }, ...rows),
  );
}

/** @param {{start: string | null, moves: string}} game */
export function sideChoice(game) {
  return sheet(
    h("p", {}, t("guess.which_side")),
    actions(
      linkButton(t("guess.as_black"), href("guess", { ...game, side: "black" }), "primary"),
      linkButton(t("guess.as_white"), href("guess", { ...game, side: "white" }), "primary"),
    ),
  );
}

/** @param {import("../shell/dom.js").Child[]} children */
function sheet(...children) {
  return h("div", { class: "sheet" }, h("h1", {}, t("guess.title")), ...children);
}

/** @param {PastGameView} game */
function row({ start, transcript, title, summary, time }) {
  const details = labels(summary, dateOf(time));
  const words = [h("strong", {}, title), h("span", { class: "muted" }, details)];
  return h("li", {}, h("a", { href: href("guess", { start, moves: transcript }) }, ...words));
}
