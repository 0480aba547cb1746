/** Finding a better move, and then seeing why: a moment of a review, or a puzzle. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Position } from "../board/squares";
import { useStateFor } from "../shell/hooks";
import type { AttemptView, SceneView } from "../shell/routes";
import { sentences, sideName, t } from "../shell/words";
import { Button } from "./buttons";
import { Exercise, type Scene, type Step } from "./exercise";
import { aftermath, crossed, lit, narrate } from "./frames";
import { LessonLink } from "./links";
import type { Surround } from "./stage";

interface Props extends Surround {
  /** A new one starts again, on the same board. */
  id: string | number;
  position: Position;
  /** The move that led here. */
  last?: string | null;
  /** The mistake that was made here in a game. */
  played?: string | null;
  question: string;
  /** Judges a square, or with null gives the answer. */
  attempt: (move: string | null, board: string, signal: AbortSignal) => Promise<AttemptView>;
  /** Whether the reason is shown on the board before going on, rather than only if asked for. */
  guided?: boolean;
  /** Said once the reason has been given. */
  remark?: string;
  /** Called once: at the first slip, or at the end. */
  onOutcome?: (solved: boolean) => unknown;
  /** Buttons that lead on. `isMain` says whether the first of them is the main one. */
  exits: (finished: boolean, isMain: boolean) => ComponentChildren;
}

interface Solved {
  answer: AttemptView;
  /** Which of the answer's scenes is shown, or -1 before the first. */
  shown: number;
}

export function Trial(props: Props) {
  const { id, position, last, played, question, ...rest } = props;
  const { attempt, guided, remark, onOutcome, exits, ...surround } = rest;
  const [solved, setSolved] = useStateFor<Solved | null>(id, null);
  const noted = useRef<Props["id"]>(null);

  function note(isSolved: boolean) {
    if (noted.current !== id) onOutcome?.(isSolved);
    noted.current = id;
  }

  async function judge(move: string | null, asked: Position, signal: AbortSignal): Promise<Step> {
    const answer = await attempt(move, asked.board, signal);
    const { verdict, text, defence, finished, motif } = answer;
    if (verdict !== "right") {
      if (verdict === "wrong") note(false);
      return {
        scenes: scenesOf(answer).slice(1),
        next: "retry",
        lead: t(`trial.${verdict}`),
        text,
      };
    }
    if (!move || finished) note(move !== null);
    const isFirstMove = asked.board === position.board;
    if (isFirstMove) setSolved({ answer, shown: guided && !move ? 0 : -1 });
    const scenes = [...scenesOf(answer).slice(1), ...defence];
    const sequel = defence.length ? defence.map(narrate) : [aftermath(answer.frames[1])];
    if (!finished) {
      const lead = move ? toPlay : t("trial.play_on", { move: moveOf(answer) });
      return { scenes, next: "ask", lead, text: sentences(text, ...sequel) };
    }
    const lead = move ? t("trial.right") : t("trial.answer");
    const words = guided && move && played ? t("trial.better", { move, played }) : text;
    const more = !guided && <LessonLink motif={solved?.answer.motif ?? motif} />;
    const tone = move && "best";
    return { scenes, next: "done", lead, tone, text: sentences(words, ...sequel), more };
  }

  const toPlay = t("trial.to_play", { side: sideName(position.turn) });
  const why = solved?.answer.why ?? [];
  const shown = solved?.shown ?? -1;
  const coming = why[shown + 1];
  const marks = crossed(played, t("trial.played"));
  const asking: Step = {
    scenes: [{ position, move: last, marks }],
    next: "ask",
    lead: toPlay,
    text: question,
  };
  const seeWhy = solved && coming && (
    <Button
      kind={guided || shown >= 0 ? "primary" : ""}
      onClick={() => setSolved({ ...solved, shown: shown + 1 })}
    >
      {shown < 0 ? t("trial.see_why") : t("trial.and_after", { move: moveOf(coming) })}
    </Button>
  );
  const leadsOn = guided || shown >= 0;
  return (
    <Exercise
      {...surround}
      id={`${id} ${shown}`}
      first={why[shown] ? explaining(why[shown], !coming, remark) : asking}
      judge={judge}
      canShowAnswer
      again={t("trial.look_again")}
      exits={(phase) =>
        phase === "done" ? (
          <>
            {leadsOn && seeWhy}
            {exits(true, !(leadsOn && coming))}
            {!leadsOn && seeWhy}
          </>
        ) : (
          phase !== "wait" && exits(false, false)
        )
      }
    />
  );
}

function explaining(scene: SceneView, isBetter: boolean, remark?: string): Step {
  const lead = t(isBetter ? "trial.instead" : "trial.after", { move: moveOf(scene) });
  const more = !isBetter && remark && <p class="muted small-print">{remark}</p>;
  const tone = isBetter ? "best" : "mistake";
  return {
    scenes: scenesOf(scene),
    next: "done",
    meanwhile: lead,
    lead,
    tone,
    text: scene.text,
    more,
  };
}

/** Return the frames to play out, with the marks on the last. */
function scenesOf({ frames, squares, arrows }: SceneView): Scene[] {
  return frames.map((frame, at) =>
    at < frames.length - 1 ? frame : { ...frame, marks: lit(squares), arrows: [...arrows] },
  );
}

function moveOf({ frames }: SceneView) {
  return frames[1].move ?? "";
}
