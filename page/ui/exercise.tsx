/** Ask for a move, judge it, say why, and play on: lessons, puzzles, drills and retries. */

import { type ComponentChildren, Fragment } from "preact";
import { useRef } from "preact/hooks";
import type { BoardState } from "../board/board";
import { settled } from "../board/motion";
import { type Position, preview } from "../board/squares";
import { announce } from "../shell/announce";
import { isAbort, messageOf } from "../shell/api";
import { useStateFor, useTask } from "../shell/hooks";
import type { Frame } from "../shell/routes";
import { isOn } from "../shell/settings";
import { waiting } from "../shell/status";
import { t } from "../shell/words";
import { Button } from "./buttons";
import { narrate } from "./frames";
import { Stage, type Surround, type Words } from "./stage";

const PAUSE_MS = 500;

/** A board to show. A frame is one, and is also narrated. */
export type Scene = Pick<BoardState, "marks" | "arrows"> &
  (Frame | { position: Position; move?: string | null });

/** Something shown, something said, and what the player does next. */
export interface Step extends Words {
  /** Played out one by one before the words come. The last stays; with none, the question's does. */
  scenes: Scene[];
  /** "ask" waits for a move on that last board, and "retry" offers the last question again. */
  next: "ask" | "retry" | "done";
  /** The lead while the scenes are played. */
  meanwhile?: string;
  /** For a question: whether to mark the legal moves. By default the player's setting decides. */
  showMoves?: boolean;
  /** For a question that is answered by pointing, not by moving: the squares that will do. */
  picks?: readonly string[];
}

type Phase = Step["next"] | "wait";

interface Props extends Surround {
  /** A new one starts again from `first`, on the same board. */
  id: string | number;
  first: Step;
  /**
   * Return what comes of a square, legal or not, or of null for "Show the answer". If it throws,
   * as the application does for an illegal move, the question stands and the error is said.
   */
  judge: (move: string | null, position: Position, signal: AbortSignal) => Step | Promise<Step>;
  /** Whether there is a "Show the answer" button. */
  canShowAnswer?: boolean;
  /** Said on trying again, in place of the question's own text. */
  again?: string;
  /** Buttons that lead on from here. When it is "done", the first is the main one. */
  exits?: (phase: Phase) => ComponentChildren;
  /** Called on reaching a step that is "done". */
  onDone?: () => unknown;
}

interface State extends Words {
  phase: Phase;
  scene: Scene;
  /** The latest step that asked, with the board that it asked about. */
  question: Step & { scene: Scene };
  focus?: { on: "board" | "action" };
}

export function Exercise(props: Props) {
  const { id, first, judge, canShowAnswer, again, exits, onDone, ...surround } = props;
  const [state, show] = useStateFor(id, opening(first));
  const { phase, scene, question } = state;
  const untilNewId = useRef<AbortSignal>(null);
  useTask(
    (signal) => {
      untilNewId.current = signal;
      return take(first, opening(first).question, signal, false);
    },
    [id],
  );

  async function take(step: Step, asked: State["question"], signal: AbortSignal, focuses = true) {
    for (const [index, each] of step.scenes.entries()) {
      if (index > 0) await settled(PAUSE_MS, signal);
      show({ phase: "wait", scene: each, question: asked, lead: step.meanwhile });
      if ("flips" in each && each.move) announce(narrate(each));
    }
    const last = step.scenes.at(-1) ?? asked.scene;
    const asks = step.next === "ask";
    const isNewQuestion = asks && step.scenes.length > 0;
    show({
      ...wordsOf(step),
      phase: step.next,
      scene: last,
      question: isNewQuestion ? { ...step, scene: last } : asked,
      focus: focuses ? { on: asks ? "board" : "action" } : undefined,
    });
    if (step.next === "done") onDone?.();
  }

  async function answer(move: string | null, isLegal = false) {
    const signal = untilNewId.current as AbortSignal;
    const { position } = question.scene;
    const tried = move && isLegal ? { position: preview(position, move), move } : question.scene;
    show({ phase: "wait", scene: tried, question, lead: move && `${move}…`, text: waiting("") });
    try {
      const step = await judge(move, position, signal);
      signal.throwIfAborted();
      await take(step, question, signal);
    } catch (error) {
      if (!isAbort(error)) askAgain(messageOf(error));
    }
  }

  function askAgain(text = again ?? question.text) {
    const words = { ...wordsOf(question), text };
    show({ ...words, phase: "ask", scene: question.scene, question, focus: { on: "board" } });
  }

  function choose(square: string) {
    if (phase === "retry") return askAgain();
    const isLegal = square in scene.position.moves;
    answer(square, isLegal && !question.picks);
    return question.picks?.includes(square) ?? isLegal;
  }

  const isOpen = phase === "ask" || phase === "retry";
  const board = {
    position: scene.position,
    last: scene.move,
    marks: scene.marks,
    arrows: scene.arrows,
    showMoves: phase === "ask" && !question.picks && (question.showMoves ?? isOn("show_moves")),
    readOnly: !isOpen,
  };
  const actions = (
    <Fragment key={id}>
      {phase === "retry" && (
        <Button kind="primary" onClick={askAgain}>
          {t("shell.try_again")}
        </Button>
      )}
      {isOpen && canShowAnswer && (
        <Button onClick={() => answer(null)}>{t("trial.show_answer")}</Button>
      )}
      {exits?.(phase)}
    </Fragment>
  );
  return (
    <Stage
      {...surround}
      {...wordsOf(state)}
      board={board}
      onSquare={choose}
      actions={actions}
      focus={state.focus}
    />
  );
}

/** Return the state in which an exercise begins. */
function opening(step: Step): State {
  const [scene, ...toPlay] = step.scenes;
  const question = { ...step, scene: toPlay.at(-1) ?? scene };
  if (toPlay.length) return { phase: "wait", scene, question, lead: step.meanwhile };
  return { ...wordsOf(step), phase: step.next, scene, question };
}

function wordsOf({ lead, text, tone, more }: Words): Words {
  return { lead, text, tone, more };
}
