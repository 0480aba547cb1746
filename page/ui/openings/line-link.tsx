/** A line of opening moves, as a row that leads to the explorer. */

import type { ComponentChildren } from "preact";
import { href } from "../../shell/router";
import { movesOf } from "../frames";
import "./line-link.css";

interface Props {
  moves: string;
  opening: string | null;
  /** More for the address. */
  params?: Record<string, string | null>;
  children?: ComponentChildren;
}

export function LineLink({ moves, opening, params, children }: Props) {
  return (
    <a class="line-link" href={href("analysis", { moves, explore: "book", ...params })}>
      <strong>{opening && `${opening} `}</strong>
      <span>{movesOf(moves).join(" ")} </span>
      {children}
    </a>
  );
}
