/** The moves of a game or a study, with its variations, and buttons that step through them. */

import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useKeys } from "../shell/hooks";
import type { Frame } from "../shell/routes";
import { colorName, labels, t } from "../shell/words";
import { Disc } from "./board-view";
import { IconButton } from "./buttons";
import { parentOf, stepFrom } from "./frames";

const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -2,
  ArrowDown: 2,
  Home: -Infinity,
  End: Infinity,
};
const MARGIN = 6;

interface Place {
  frames: Frame[];
  /** The index of the frame that is on the board. */
  at: number;
  onChoose: (index: number) => void;
}

/** What a screen adds to a move: something to see, and the same in words. */
type Note = { shown: ComponentChildren; spoken?: string } | null | undefined | false;

export function MoveList(props: Place & { noteOf?: (index: number) => Note }) {
  const { frames, at, onChoose, noteOf } = props;
  const list = useRef<HTMLDivElement>(null);
  const hadFocus = list.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[tabindex='0']");
    if (!list.current || !current) return;
    if (hadFocus) current.focus({ preventScroll: true });
    // Only the list scrolls: scrollIntoView would move the page, and the board with it.
    const { scrollTop, clientHeight } = list.current;
    const lowest = current.offsetTop + current.offsetHeight + MARGIN - clientHeight;
    list.current.scrollTop = Math.min(Math.max(scrollTop, lowest), current.offsetTop - MARGIN);
  }, [at]);

  function onKey(event: KeyboardEvent) {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    onChoose(stepFrom(frames, at, STEPS[event.key]));
  }

  const children = frames.map((): number[] => []);
  for (let index = 1; index < frames.length; index++) children[parentOf(frames, index)].push(index);

  function move(index: number, number: number, isVariation = false) {
    const { move, color, mark, comment, passed } = frames[index];
    const note = noteOf?.(index) || undefined;
    const variation = isVariation && t("line.variation");
    return (
      <Fragment key={index}>
        <button
          type="button"
          class="move"
          data-color={color}
          data-commented={comment ? "" : undefined}
          aria-label={labels(`${number} ${move}`, colorName(color), variation, mark, note?.spoken)}
          aria-current={index === at ? "step" : undefined}
          tabindex={index === Math.max(at, 1) ? 0 : -1}
          onClick={() => onChoose(index)}
        >
          <span class="number">{number} </span>
          {color && <Disc color={color} />}
          {move}
          {mark}
          {note?.shown}
        </button>
        {passed && (
          <span class="move pass" data-color={passed}>
            <span class="number" />
            <Disc color={passed} />
            {t("play.pass")}
          </span>
        )}
      </Fragment>
    );
  }

  /** Each variation is set under the move that it replaces. */
  function movesAfter(index: number, number: number): ComponentChildren[] {
    // What was tried after the game's end is all variations.
    const main = children[index].find((child) => frames[child].parent === undefined);
    const others = children[index].filter((child) => child !== main);
    const variations = others.map((first) => (
      <div key={first} class="variation">
        {move(first, number, true)}
        {movesAfter(first, number + 1)}
      </div>
    ));
    if (main === undefined) return variations;
    return [move(main, number), ...variations, ...movesAfter(main, number + 1)];
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form's controls
    <div class="moves" role="group" aria-label={t("play.moves")} ref={list} onKeyDown={onKey}>
      {frames.length > 1 ? (
        <div>{movesAfter(0, 1)}</div>
      ) : (
        <p class="muted">{t("play.no_moves")}</p>
      )}
    </div>
  );
}

/** Have the left and right arrow keys step through a line, and Home and End go to its ends. */
export function useStepKeys({ frames, at, onChoose }: Place) {
  const step = (by: number) => () => onChoose(stepFrom(frames, at, by));
  useKeys({ home: step(-Infinity), arrowleft: step(-1), arrowright: step(1), end: step(Infinity) });
  return step;
}

/** Those keys, and a button for each. */
export function Stepper(place: Place) {
  const step = useStepKeys(place);
  return (
    <div class="stepper" data-repeats>
      <IconButton icon="first" label={t("line.first")} onClick={step(-Infinity)} />
      <IconButton icon="previous" label={t("line.previous")} onClick={step(-1)} />
      <IconButton icon="next" label={t("line.next")} onClick={step(1)} />
      <IconButton icon="last" label={t("line.last")} onClick={step(Infinity)} />
    </div>
  );
}
