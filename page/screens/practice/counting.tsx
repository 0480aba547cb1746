/** The counting drill: follow a few moves in the head, and say how many discs they leave. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Marks } from "../../board/board";
import { announce } from "../../shell/announce";
import { useStateFor } from "../../shell/hooks";
import { href, keepAddress, type ScreenProps } from "../../shell/router";
import type { Color, Frame } from "../../shell/routes";
import { useView } from "../../shell/views";
import { labels, sentences, sideName, t } from "../../shell/words";
import { Disc } from "../../ui/board-view";
import { Button } from "../../ui/buttons";
import { Field, Form } from "../../ui/fields";
import { lit, narrate } from "../../ui/frames";
import { Pending } from "../../ui/pending";
import { Stage } from "../../ui/stage";
import { randomSeed } from "./seed";
import "./practice.css";

const [SHORTEST, USUAL, LONGEST] = [1, 2, 8];
/** So many right answers in a row make the line one move longer. A miss makes it shorter. */
const TO_ADVANCE = 2;

export default function Counting({ params }: ScreenProps) {
  const [round, setRound] = useState(() => roundOf(Number(params.get("length")) || USUAL, 0));
  const line = useView("GET /practice/counting", { length: round.length, seed: round.seed });
  const frames = line.latest?.frames;
  const [given, setGiven] = useStateFor<{ answer: number; at: number } | null>(frames, null);
  const input = useRef<HTMLInputElement>(null);
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    if (!isFirst.current) input.current?.focus({ preventScroll: true });
  }, [frames]);
  if (!frames || line.error) return <Pending of={line} />;

  const [{ position }, ...moves] = frames;
  const [side, count] = [position.turn, moves.length];
  const surround = {
    class: "practice counting",
    title: t("counting.title"),
    aside: <span class="tag">{t("counting.length", { count })}</span>,
  };
  const foot = (
    <div class="foot">
      <Button kind="quiet small" href={href("learn", { lesson: "counting" })}>
        {t("counting.lesson")}
      </Button>
      <Button kind="quiet small" href={href("practice")}>
        {t("practice.back")}
      </Button>
    </div>
  );
  if (!given) {
    const discs = position.counts[side];
    const text = t("counting.question", { side: sideName(side), discs, count });
    const form = (
      <Form
        class="answer"
        onSubmit={() => setGiven({ answer: Number(input.current?.value), at: count })}
      >
        <Field label={t("counting.answer")}>
          <input ref={input} type="number" min={0} max={64} inputmode="numeric" required />
        </Field>
        <Button kind="primary" submits>
          {t("counting.check")}
        </Button>
      </Form>
    );
    return (
      <Stage
        {...surround}
        board={{ position, marks: numbered(moves), readOnly: true }}
        text={text}
        spoken={sentences(text, labels(...moves.map(nameOf)))}
        actions={form}
      >
        <ol class="order">
          {moves.map((frame) => (
            <li key={frame.move}>{nameOf(frame)}</li>
          ))}
        </ol>
        {foot}
      </Stage>
    );
  }

  const { answer, at } = given;
  const total = frames[count].position.counts[side];
  const isRight = answer === total;
  function next() {
    const streak = isRight ? round.streak + 1 : 0;
    const following = roundOf(count + (isRight ? Number(streak % TO_ADVANCE === 0) : -1), streak);
    isFirst.current = false;
    keepAddress(href("counting", { length: String(following.length) }));
    setRound(following);
  }
  const shown = frames[at];
  return (
    <Stage
      {...surround}
      board={{
        position: shown.position,
        last: shown.move,
        marks: lit(shown.flips),
        readOnly: true,
      }}
      lead={isRight ? t("trial.right") : t("counting.wrong", { answer })}
      tone={isRight ? "best" : null}
      text={t("counting.result", { count: total })}
      actions={
        <Button kind="primary" onClick={next}>
          {t("counting.next")}
        </Button>
      }
    >
      <div class="sums" data-repeats>
        {moves.map((frame, index) => (
          <button
            key={frame.move}
            type="button"
            aria-current={frame === shown ? "step" : undefined}
            onClick={() => {
              setGiven({ answer, at: index + 1 });
              announce(narrate(frame));
            }}
          >
            <Disc color={frame.color ?? side} />
            {sumOf(frames[index], frame, side)}
          </button>
        ))}
      </div>
      {foot}
    </Stage>
  );
}

function roundOf(length: number, streak: number) {
  const bounded = Math.min(Math.max(Math.round(length), SHORTEST), LONGEST);
  return { length: bounded, streak, seed: randomSeed() };
}

function numbered(moves: Frame[]): Marks {
  const marks = moves.map(({ move, color }, index) => {
    const label = t("counting.numbered", { number: index + 1, side: sideName(color ?? "") });
    return [move, { kind: `numbered ${color}`, text: String(index + 1), label }];
  });
  return Object.fromEntries(marks);
}

function nameOf({ move, color }: Frame) {
  return t("counting.move", { side: sideName(color ?? ""), move: move ?? "" });
}

function sumOf(previous: Frame, frame: Frame, side: Color) {
  const [before, after] = [previous, frame].map(({ position }) => position.counts[side]);
  const said = { move: frame.move ?? "", before, after, change: Math.abs(after - before) };
  return t(frame.color === side ? "counting.gain" : "counting.loss", said);
}
