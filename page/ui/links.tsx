/** Ways from one screen into another. */

import { call } from "../shell/api";
import { showFailure } from "../shell/notices";
import { href } from "../shell/router";
import type { Color } from "../shell/routes";
import { t, tNodes } from "../shell/words";
import { Button } from "./buttons";
import { type OnStart, openNewGame } from "./games/new-game";

/** A line that names an idea, and leads to its lesson and, if asked, to its puzzles. */
export function LessonLink({ motif, puzzles }: { motif: string | null; puzzles?: boolean }) {
  if (!motif) return null;
  const links = {
    lesson: <a href={href("learn", { lesson: motif })}>{t(`motif.${motif}`)}</a>,
    puzzles: <a href={href("practice", { motif })}>{t("learn.its_puzzles")}</a>,
  };
  return <p class="study small-print">{tNodes(puzzles ? "learn.study" : "learn.lesson", links)}</p>;
}

export interface Line {
  /** A board string; by default, the usual start. */
  start?: string | null;
  /** Played from there. */
  moves?: string;
  /** The colour to offer; by default, the side to move. */
  color?: Color;
}

/** Ask for an opponent and a colour, and begin a game where a line ends. */
export async function playOn({ start = null, moves = "", color }: Line, onStart?: OnStart) {
  const { frames } = await call("POST /line", { start, moves });
  const { size, rules, turn, over } = frames[frames.length - 1].position;
  if (over) return showFailure(t("game.nothing_to_play"));
  const from = { start: start ?? frames[0].position.board, moves };
  await openNewGame({ ...from, color: color ?? turn, size, rules }, onStart);
}

export function PlayOnButton(props: Line & { kind?: string; onStart?: OnStart }) {
  return (
    <Button kind={props.kind ?? "small"} onClick={() => playOn(props, props.onStart)}>
      {t("play.on.title")}
    </Button>
  );
}
