/** The parts of the panel: the best lines, the review's figures, and fields that save themselves. */

import { useState } from "preact/hooks";
import { COLORS } from "../../board/squares";
import { announce } from "../../shell/announce";
import { call } from "../../shell/api";
import { stepFocus } from "../../shell/keys";
import type { MoveValue, ReviewView } from "../../shell/routes";
import { labels, sideName, t } from "../../shell/words";
import { Disc } from "../../ui/board-view";
import { Button } from "../../ui/buttons";
import { Dialog, openDialog, useClose } from "../../ui/dialog";
import { Form, optionsOf, Select } from "../../ui/fields";
import { movesOf, signed } from "../../ui/frames";
import type { OpenStudy } from "./model";
import type { useDeepReview } from "./thinking";
import type { Typed } from "./typing";

const LINES_SHOWN = 3;
const EXACT_FROM = ["22", "24", "26", "28", "30"];

/** The best few moves with their lines. Choosing any move of a line goes there. */
export function Lines({
  values,
  onChoose,
}: {
  values: MoveValue[];
  onChoose: (line: string) => unknown;
}) {
  return (
    <ol class="lines" aria-label={t("study.lines")}>
      {values.slice(0, LINES_SHOWN).map(({ score, line }, rank) => (
        <li key={rank}>
          <span class="tag">{signed(score)}</span>
          <span>
            {movesOf(line).map((move, index) => (
              <button
                key={index}
                type="button"
                tabIndex={index ? -1 : 0}
                onKeyDown={stepFocus}
                onClick={() => onChoose(line.slice(0, 2 * index + 2))}
              >
                {move}
              </button>
            ))}
          </span>
        </li>
      ))}
    </ol>
  );
}

/** Each side's name, discs lost and skill. */
export function Totals({ review, study }: { review: ReviewView; study: OpenStudy }) {
  const { summary } = review;
  const { event, date, result } = study.view.value.details;
  return (
    summary && (
      <ul class="totals small-print">
        {(event || date || result) && <li class="muted">{labels(event, date, result)}</li>}
        {COLORS.map((color) => {
          const skill = summary.skill[color];
          return (
            <li key={color}>
              <Disc color={color} />
              <strong>{study.view.value.details[color] || sideName(color)}</strong>
              {labels(
                t("study.lost", { count: summary.lost[color] }),
                skill !== null && t("study.skill", { skill }),
              )}
            </li>
          );
        })}
      </ul>
    )
  );
}

/** Keeps the mistake that led to the board as a puzzle. Give it the line as its key. */
export function PractiseLater({ study }: { study: OpenStudy }) {
  const [isKept, setKept] = useState(false);
  async function keep() {
    const { board } = study.view.value.frames[study.at.value - 1].position;
    await call("POST /practice/mistakes", { board, move: study.line.slice(-2) });
    setKept(true);
    announce(t("study.practice.kept"));
  }
  return (
    <Button kind="quiet small" idle={isKept} onClick={keep}>
      {isKept ? t("study.practice.kept") : t("study.practice.keep")}
    </Button>
  );
}

type DeepReview = ReturnType<typeof useDeepReview>;

/** One button, so that it keeps the focus as it turns from Deep review into Stop and back. */
export function DeepReviewRow({ deep }: { deep: DeepReview }) {
  const { isRunning, progress } = deep;
  const isUnfinished = progress && progress.done < progress.total;
  const ask = () => openDialog(<DeepReviewDialog deep={deep} />);
  const idle = isUnfinished ? t("study.deep.carry_on") : t("study.deep.title");
  return (
    <div class="actions deep-review">
      <Button kind="small" onClick={isRunning ? deep.stop : ask}>
        {isRunning ? t("study.deep.stop") : idle}
      </Button>
      {progress && (
        <p class="muted small-print">
          {progress.text}
          {isUnfinished && (
            <progress aria-label={progress.text} value={progress.done} max={progress.total} />
          )}
        </p>
      )}
    </div>
  );
}

let lastExactFrom = "24";

function DeepReviewDialog({ deep }: { deep: DeepReview }) {
  const [exactFrom, setExactFrom] = useState(lastExactFrom);
  const close = useClose();
  function begin() {
    lastExactFrom = exactFrom;
    deep.begin(Number(exactFrom));
    close();
  }
  return (
    <Dialog title={t("study.deep.title")}>
      <Form onSubmit={begin}>
        <Select
          label={t("study.deep.exact_from")}
          value={exactFrom}
          options={optionsOf(EXACT_FROM, (count) => t("study.deep.empties", { count }))}
          onChange={setExactFrom}
        />
        <p class="muted">{t("study.deep.about")}</p>
        <div class="actions">
          <Button kind="primary" submits>
            {t("study.deep.begin")}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

/**
 * Return the attributes of a field that is saved as it is typed. While it is being typed in, it
 * shows just what was typed, although what is saved has lost any space at its end.
 */
export function useTyping(study: OpenStudy, field: Typed["field"]) {
  const [draft, setDraft] = useState<string | null>(null);
  return {
    value: draft ?? study.text(field),
    onBlur: () => setDraft(null),
    onChange(value: string) {
      setDraft(value);
      study.type(field, value);
    },
  };
}

/** Give it the line as its key. */
export function Comment({ study }: { study: OpenStudy }) {
  const { onChange, ...typing } = useTyping(study, "comment");
  const label = study.drawnLine ? t("study.comment.move") : t("study.comment.game");
  const rows = typing.value
    .split("\n")
    .reduce((sum, line) => sum + (Math.ceil(line.length / 36) || 1), 0);
  return (
    <textarea
      class="own-comment"
      rows={Math.min(6, rows)}
      maxLength={100_000}
      aria-label={label}
      placeholder={label}
      onInput={(event) => onChange(event.currentTarget.value)}
      {...typing}
    />
  );
}
