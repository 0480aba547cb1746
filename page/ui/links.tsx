/** Ways from one screen into another. */

import { playOn } from "../legacy/play/play-on.js";
import { href } from "../shell/router";
import type { Color } from "../shell/routes";
import { t, tNodes } from "../shell/words";
import { Button } from "./buttons";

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

/** Asks for an opponent and a colour, and begins a game where a line ends. */
export function PlayOnButton({ kind = "small", ...line }: Line & { kind?: string }) {
  return (
    <Button kind={kind} onClick={() => playOn(line)}>
      {t("play.on.title")}
    </Button>
  );
}
