/** Who leads through a game. It is a slider too: by pointer, by keys and by screen reader. */

import type { ReviewView } from "../../shell/routes";
import { t } from "../../shell/words";

const SMALLEST_SCALE = 12;
const KEYS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };

interface Props {
  review: ReviewView | undefined;
  /** Whether to draw the chance to win, and not the margin in discs. */
  inChances: boolean;
  /** The game's number of moves. */
  length: number;
  at: number;
  spoken: string;
  onChoose: (at: number) => void;
}

export function Graph({ review, inChances, length, at, spoken, onChoose }: Props) {
  const judgements = review?.judgements ?? [];
  const scale = Math.max(SMALLEST_SCALE, ...judgements.map((each) => Math.abs(each.black_score)));
  const chances = inChances && review?.summary?.chances;
  // A lead of a few discs matters more than the same few in a rout, so large ones are squeezed.
  const leads = chances
    ? chances.map((chance) => chance / 50 - 1)
    : judgements.map((each) => Math.asinh(each.black_score / 6) / Math.asinh(scale / 6));
  const x = (count: number) => (100 * count) / length;
  const y = (lead: number) => 50 - 44 * lead;
  const points = [0, ...leads].map((lead, count) => `${x(count)},${y(lead)}`).join(" ");
  const estimated = judgements.findLastIndex((each) => !each.exact) + 1;
  const go = (count: number) => onChoose(Math.max(0, Math.min(length, count)));

  function point(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (event.type === "pointermove" && event.buttons !== 1) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    go(Math.round(((event.clientX - left) / width) * length));
  }

  function onKey(event: KeyboardEvent) {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    go(at + KEYS[event.key]);
  }

  return (
    <div
      class="graph"
      role="slider"
      tabIndex={0}
      aria-label={t("study.graph.name")}
      aria-valuemin={0}
      aria-valuemax={length}
      aria-valuenow={at}
      aria-valuetext={spoken}
      onKeyDown={onKey}
      onPointerDown={point}
      onPointerMove={point}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon class="white" points={`0,0 ${points} ${x(leads.length)},0`} />
        <polygon class="black" points={`0,100 ${points} ${x(leads.length)},100`} />
        <line x1={0} x2={100} y1={50} y2={50} />
      </svg>
      {estimated < judgements.length && (
        <span class="proven" style={{ left: `${x(estimated && estimated + 1)}%` }}>
          {t("study.graph.proven")}
        </span>
      )}
      {review?.summary?.moments.map(({ index }) => (
        <span
          key={index}
          class="dot"
          style={{ left: `${x(index + 1)}%`, top: `${y(leads[index])}%` }}
        />
      ))}
      <span class="cursor" style={{ left: `${x(at)}%` }} />
    </div>
  );
}
