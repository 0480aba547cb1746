/** The board and its discs, as components. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board, type BoardOptions, type BoardState } from "../board/board";
import { announce } from "../shell/announce";
import { useTask } from "../shell/hooks";
import type { Color } from "../shell/routes";
import { t } from "../shell/words";
import { IconButton } from "./buttons";

interface Props extends Omit<BoardOptions, "typeAnywhere"> {
  state: BoardState;
  /** Whether a square's name can be typed with the focus anywhere. One board a screen, at most. */
  typeAnywhere?: boolean;
  boardRef?: RefObject<Board | null>;
}

/** It fills the width that it is given. */
export function BoardView({ state, onSquare, label, silent, typeAnywhere, boardRef }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const ownRef = useRef<Board>(null);
  const board = boardRef ?? ownRef;
  const listener = useRef(onSquare);
  listener.current = onSquare;
  useTask((signal) => {
    board.current = new Board(element.current as HTMLElement, {
      label,
      silent,
      onSquare: (square, typed) => listener.current?.(square, typed),
      typeAnywhere: typeAnywhere ? signal : undefined,
    });
  }, []);
  useLayoutEffect(() => board.current?.show(state));
  return <div class="board" ref={element} />;
}

export function Disc({ color }: { color: Color }) {
  return <span class={`disc ${color}`} />;
}

/** The button that turns a board round, to see it from the other side. */
export function TurnButton(props: { turned: boolean; onTurn: (turned: boolean) => void }) {
  function turn() {
    props.onTurn(!props.turned);
    announce(t(props.turned ? "board.turned_back" : "board.turned"));
  }
  return <IconButton icon="turn" label={t("board.turn")} pressed={props.turned} onClick={turn} />;
}
