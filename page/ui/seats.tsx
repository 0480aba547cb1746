/** The score: each side's name, its discs on the board and in hand, and its clock. */

import type { ComponentChildren } from "preact";
import { COLORS, type Position } from "../board/squares";
import type { Color } from "../shell/routes";
import { colorName, sideName, t } from "../shell/words";
import { Disc } from "./board-view";

interface Props {
  names: Record<Color, string>;
  /** The one on the board, which may be an earlier one. */
  position: Pick<Position, "counts" | "supply" | "turn">;
  /** The seat to light: by default the side to move, and after a game its winner. */
  active?: string | null;
  /** A picture for a seat, which then wears its disc as a badge. */
  faces?: Partial<Record<Color, ComponentChildren>>;
}

export function Seats({ names, position, active = position.turn, faces }: Props) {
  const { counts, supply } = position;
  return (
    <div class="seats">
      {COLORS.map((color) => (
        <div
          key={color}
          class={`seat ${color === active ? "active" : ""} ${faces?.[color] ? "faced" : ""}`}
          data-color={color}
        >
          {faces?.[color]}
          <Disc color={color} />
          <span class="who">
            <bdi class="name" title={names[color]}>
              {names[color]}
            </bdi>
            {names[color] !== sideName(color) && <span class="unseen"> ({colorName(color)}) </span>}
            {supply && <span class="supply">{t("play.in_hand", { count: supply[color] })}</span>}
          </span>
          <span class="count">{counts[color]}</span>
        </div>
      ))}
    </div>
  );
}
