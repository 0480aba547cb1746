/** One lesson, a board at a time. */

import { useState } from "preact/hooks";
import { type Position, preview } from "../../board/squares";
import { announce } from "../../shell/announce";
import { call } from "../../shell/api";
import { useTask } from "../../shell/hooks";
import { href, keepAddress, type ScreenProps } from "../../shell/router";
import type { LessonStepView, LessonView } from "../../shell/routes";
import { save } from "../../shell/saving";
import { sentences, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Exercise, type Step } from "../../ui/exercise";
import { lit, placeIn } from "../../ui/frames";
import { noteDone } from "../../ui/today";

interface Props extends ScreenProps {
  lesson: LessonView;
  following: LessonView | undefined;
}

export function Lesson({ lesson, following, params }: Props) {
  const { name, motif, steps } = lesson;
  const [index, setIndex] = useState(placeIn(params, steps.length - 1) ?? 0);
  useTask(
    () => keepAddress(href("learn", { lesson: name, at: index ? `${index}` : null })),
    [index],
  );
  const step = steps[index];
  const isLast = index === steps.length - 1;
  useTask(() => announce(step.text), [step]);

  const picks = step.picks.length ? step.picks : undefined;
  const first: Step = {
    scenes: [{ position: step.position, marks: lit(step.lit) }],
    next: picks || Object.keys(step.answers).length ? "ask" : "done",
    // Finding the legal moves is the point of the lessons on the rules.
    showMoves: motif !== null,
    picks,
  };
  const onward = isLast ? (
    <Onward motif={motif} following={following} />
  ) : (
    <Button kind="primary" onClick={() => setIndex(index + 1)}>
      {t("learn.continue")}
    </Button>
  );
  const count = t("learn.step", { number: index + 1, length: steps.length });
  return (
    <Exercise
      class="lesson"
      title={lesson.title}
      aside={steps.length > 1 && <p class="muted">{count}</p>}
      intro={<p class="teaching">{step.text}</p>}
      id={index}
      first={first}
      judge={(square, position, signal) => judge(step, square as string, position, signal)}
      exits={(phase) => phase === "done" && onward}
      onDone={() => isLast && finish(name)}
    >
      <div class="foot">
        <Button kind="quiet small" href={href("learn")}>
          {t("learn.all")}
        </Button>
      </div>
    </Exercise>
  );
}

function finish(name: string) {
  save("POST /lessons/{name}", { name });
  noteDone("lesson");
}

async function judge(
  step: LessonStepView,
  square: string,
  position: Position,
  signal: AbortSignal,
): Promise<Step> {
  const { picks, answers, traps, wrong, lit_after } = step;
  const right = { next: "done", tone: "best", text: step.right } as const;
  if (picks.includes(square)) {
    return { ...right, scenes: [{ position, marks: lit([square, ...lit_after]) }] };
  }
  if (square in answers) {
    const frames = answers[square].slice(1);
    const last = { ...frames[frames.length - 1], marks: lit(lit_after) };
    return { ...right, scenes: [...frames.slice(0, -1), last] };
  }
  if (square in traps) return { next: "retry", scenes: traps[square].slice(1), text: step.tempted };
  if (picks.length) {
    return { next: "ask", scenes: [], text: sentences(t("learn.that_is", { square }), wrong) };
  }
  // The application refuses it, and says which rule it breaks.
  if (!position.moves[square])
    await call("POST /line", { start: position.board, moves: square }, signal);
  // The words may point to the marked squares, so those stay.
  const played = { position: preview(position, square), move: square, marks: lit(step.lit) };
  return { next: "retry", scenes: [played], text: wrong };
}

function Onward({ motif, following }: Pick<Props, "following"> & { motif: string | null }) {
  const kind = motif ? "small" : "primary";
  return (
    <>
      {motif && (
        <Button kind="primary small" href={href("practice", { motif })}>
          {t("learn.practise")}
        </Button>
      )}
      {motif === "counting" && (
        <Button kind="small" href={href("counting")}>
          {t("counting.title")}
        </Button>
      )}
      <Button
        kind={kind}
        href={following ? href("learn", { lesson: following.name }) : href("play")}
      >
        {following ? t("learn.next") : t("learn.play")}
      </Button>
    </>
  );
}
