/** What is said of a game. */

import type { GameView } from "../../shell/routes";
import { status } from "../../shell/status";
import { isBot, sentences, t } from "../../shell/words";

export function whoseTurn(game: GameView) {
  const { names, position, color, computer_to_move, can_move, friend } = game;
  if (friend?.open_seat)
    return t(color ? "together.waiting" : `together.invited.${friend.open_seat}`);
  const name = names[position.turn];
  if (computer_to_move) return t("play.thinking", { name });
  return color && can_move ? t("play.your_turn") : t("play.to_move", { name });
}

/** Return what a screen reader should say of the change from one game to the next. */
export function narrate(before: GameView, game: GameView) {
  const { result, frames, names, position } = game;
  const follows = game.transcript.startsWith(before.transcript);
  const moves = (follows ? frames.slice(before.frames.length).slice(-3) : []).map(
    ({ color, move, flips }) => {
      const said = {
        name: color ? names[color] : "",
        move: move ?? "",
        count: flips.length,
        flips,
      };
      return t(flips.length ? "play.flipped" : "play.played", said);
    },
  );
  const spoken = (heading: string) => t("shell.spoken", { heading });
  const next = result
    ? sentences(spoken(result.headline), result.detail, result.rating?.text)
    : (game.notice ?? (!game.computer_to_move && spoken(whoseTurn(game))));
  return sentences(...moves, t("line.counts", position.counts), next);
}

/** Return a line for someone who may not know what to do next. */
export function guidance(game: GameView) {
  const { position, clock, level } = game;
  if (game.computer_to_move) {
    return status.value.engine === "starting" && level !== "easy" ? t("play.guide.engine") : null;
  }
  if (game.guide) return game.guide;
  if (position.rules === "reversi" && Object.values(position.moves)[0]?.length === 0) {
    return t("play.guide.reversi");
  }
  if (game.friend)
    return clock && !clock.started && !game.friend.open_seat ? t("clock.starts_later") : null;
  return !level && game.origin === "here" && game.frames.length < 3 ? t("play.guide.first") : null;
}

/** Return what the opponent has to say: before the player's first move, and at the end. */
export function opponentsLine({ level, color, result, can_undo, can_redo }: GameView) {
  if (!level || isBot(level) || result?.winner === "draw") return null;
  if (result) return t(`opponents.${result.winner === color ? "loses" : "wins"}.${level}`);
  return can_undo || can_redo ? null : t(`opponents.greets.${level}`);
}
