/** A puzzle, or a mistake of the player's own, whose outcome is kept. */

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { call } from "../shell/api";
import { useStateFor } from "../shell/hooks";
import type { PuzzleView, Tried } from "../shell/routes";
import { save } from "../shell/saving";
import { sentences, sideName, t } from "../shell/words";
import type { Surround } from "./stage";
import { Trial } from "./trial";

interface Props extends Surround {
  /** A new object starts again, on the same board. */
  puzzle: PuzzleView;
  /** Called once: at the first slip, or at the end. `tried` tells what came of that. */
  onOutcome: (solved: boolean, tried: Promise<Tried | null>) => unknown;
  exits: (finished: boolean, isMain: boolean) => ComponentChildren;
}

export function Puzzle({ puzzle, onOutcome, children, ...rest }: Props) {
  const { position, played, endgame, to_win } = puzzle;
  const id = useMemo(Math.random, [puzzle]);
  const [dueIn, setDueIn] = useStateFor<number | null>(puzzle, null);
  async function keep(solved: boolean) {
    const tried = save("POST /practice", { board: position.board, solved });
    onOutcome(solved, tried);
    setDueIn((await tried)?.due_in ?? null);
  }
  const question = sentences(
    played && t("practice.played", { side: sideName(position.turn), played }),
    to_win ? t("practice.win") : t("practice.find"),
    endgame && t("practice.to_the_end"),
  );
  return (
    <Trial
      {...rest}
      id={id}
      position={position}
      played={played}
      question={question}
      attempt={(move, board, signal) => call("POST /attempt", { board, move, to_win }, signal)}
      onOutcome={keep}
    >
      <p class="muted small-print" role="status">
        {dueIn !== null && t("practice.comes_back", { time: duration(dueIn) })}
      </p>
      {children}
    </Trial>
  );
}

/** Return "10 minutes" or "3 days". */
export function duration(seconds: number) {
  const minutes = Math.max(1, Math.round(seconds / 60));
  if (minutes < 60) return t("practice.minutes", { count: minutes });
  const hours = Math.round(minutes / 60);
  return hours < 24
    ? t("practice.hours", { count: hours })
    : t("practice.days", { count: Math.round(hours / 24) });
}
