/** A line of opening moves, as an entry that leads to the explorer. */

import type { ComponentChildren } from "preact";
import { href } from "../../shell/router";
import { facts } from "../../shell/words";
import { Entry } from "../entry";
import { movesOf } from "../frames";

interface Props {
  moves: string;
  opening: string | null;
  remark?: string;
  /** Those along the line, as an address has them. */
  comments?: string | null;
  children?: ComponentChildren;
}

export function LineLink({ moves, opening, remark, comments, children }: Props) {
  const address = href("analysis", { moves, explore: "book", comments });
  const title = movesOf(moves).join(" ");
  return <Entry href={address} {...{ title, children }} about={facts(opening, remark)} />;
}
