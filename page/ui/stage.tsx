/**
 * A board, with its seats, one thing said and what to do next. On a phone all of those are in view
 * together, and the rest of the panel comes below.
 */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board, BoardOptions, BoardState } from "../board/board";
import { announce } from "../shell/announce";
import { useEvent } from "../shell/hooks";
import { isEditing } from "../shell/keys";
import { sentences, t } from "../shell/words";
import { BoardView } from "./board-view";

export interface Words {
  /** A few words in bold: "Your turn". */
  lead?: string | null;
  /** A sentence or three. */
  text?: string | null;
  /** Colours the lead: "best", "inaccuracy", "mistake" or "blunder". "notice" lights a game's. */
  tone?: string | null;
  /** Anything after the text that is not to be spoken, such as a link. */
  more?: ComponentChildren;
}

/** What is around the words. */
export interface Surround {
  title: ComponentChildren;
  /** Beside the title: a tag, a count or a small button. */
  aside?: ComponentChildren;
  /** Before the words, and staying while they change. */
  intro?: ComponentChildren;
  /** For the screen's own styles. */
  class?: string;
  /** The rest of the panel. */
  children?: ComponentChildren;
}

interface Props extends Words, Surround {
  board: BoardState;
  /** Hears any square chosen. If it returns false, the square is shown to be refused. */
  onSquare?: BoardOptions["onSquare"];
  /** `<Seats>`, which on a phone come right under the board. */
  seats?: ComponentChildren;
  /** A few buttons. The first is the main one, and is `primary`. */
  actions?: ComponentChildren;
  /** What a screen reader says whenever it changes; by default, the lead and the text. */
  spoken?: string;
  /** The name of the marks, where they also change unasked. Only a new name reveals the board. */
  overlay?: string;
  /** Each new object moves the keyboard's focus: to the board, or to the first action. */
  focus?: { on: "board" | "action" } | null;
}

/** As a `focus`, it puts the keyboard on the board just once. */
export const ON_THE_BOARD = { on: "board" } as const;

export function Stage(props: Props) {
  const { board, lead, text, seats, focus } = props;
  const boardRef = useRef<Board>(null);
  const actions = useRef<HTMLDivElement>(null);
  const spoken = props.spoken ?? sentences(lead && t("shell.spoken", { heading: lead }), text);
  useLayoutEffect(() => announce(spoken), [spoken]);
  useReveal(board, props.overlay);

  function focusOn(part: "board" | "action") {
    const action = part === "action" && actions.current?.querySelector<HTMLElement>("button, a");
    if (action) action.focus({ preventScroll: true });
    else boardRef.current?.focus();
  }
  const hadFocus = document.activeElement;
  useLayoutEffect(() => {
    // The keyboard keeps a place when the control that had it goes.
    const isLost = !hadFocus?.isConnected && document.activeElement === document.body;
    if (isLost) focusOn(board.readOnly ? "action" : "board");
  });
  useLayoutEffect(() => void (focus && focusOn(focus.on)), [focus]);

  const heading = (
    <div class="heading spread">
      <h1>{props.title}</h1>
      {props.aside}
    </div>
  );
  return (
    <div class={`stage ${props.class ?? ""}`}>
      <BoardView state={board} onSquare={props.onSquare} boardRef={boardRef} typeAnywhere />
      <div class="panel">
        {seats && heading}
        <div class={seats ? "now seated" : "now"}>
          {seats || heading}
          <div class="comment" data-tone={props.tone ?? ""}>
            <Said intro={props.intro} lead={lead} text={text} more={props.more} />
            <div class="actions" ref={actions}>
              {props.actions}
            </div>
          </div>
        </div>
        {props.children}
      </div>
    </div>
  );
}

/** The words. If a phone has no room for them all they scroll, starting at the newest. */
function Said({ intro, lead, text, more }: Words & Pick<Surround, "intro">) {
  const box = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useLayoutEffect(() => {
    if (box.current) setScrolls(box.current.scrollHeight > box.current.clientHeight);
  });
  useLayoutEffect(() => {
    const newest = box.current?.querySelector<HTMLElement>(".lead, .detail");
    box.current?.scrollTo(0, newest?.offsetTop ?? 0);
  }, [lead, text]);
  return (
    <div class="words" ref={box} tabindex={scrolls ? 0 : undefined}>
      {intro}
      {lead && <h2 class="lead">{lead}</h2>}
      {text && <p class="detail">{text}</p>}
      {more}
    </div>
  );
}

/** On a phone the panel is under the board: bring the board back into view. */
export function revealBoard() {
  const board = document.querySelector(".stage > .board");
  if (board && board.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/** Reveal the board when something that the player pressed changes it. */
function useReveal({ position, marks, arrows }: BoardState, overlay?: string) {
  /** How far the page was scrolled at that press. Scrolling since shows a wish to look elsewhere. */
  const pressedAt = useRef<number>(null);
  function onPress(event: Event) {
    // A control that is pressed again and again must stay under the finger.
    const repeats = event.target instanceof Element && event.target.closest("[data-repeats]");
    pressedAt.current = repeats || (isEditing(event) && event.type !== "click") ? null : scrollY;
  }
  useEvent(window, "click", onPress, { capture: true });
  useEvent(window, "keydown", onPress, { capture: true });
  const picture = JSON.stringify([position.cells, overlay ?? [marks, arrows]]);
  useLayoutEffect(() => {
    if (pressedAt.current === scrollY) revealBoard();
  }, [picture]);
}
