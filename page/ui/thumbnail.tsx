import type { Discs } from "../board/squares";
import { Disc } from "./board-view";
import "./thumbnail.css";

/** A picture of a board, for a list. Its size is the font's. */
export function Thumbnail({ size, cells }: Discs) {
  return (
    <span class="thumbnail" style={{ "--size": size }}>
      {[...cells].map((cell, index) => (
        <span key={index}>{cell !== "-" && <Disc color={cell === "X" ? "black" : "white"} />}</span>
      ))}
    </span>
  );
}
