/** A win is a moment: the discs are counted off, and there is a tune. */

import type { Marks } from "../../board/board";
import { prefersStillness, settled } from "../../board/motion";
import { playCountSound, playWinSound } from "../../board/sound";
import { colorAt, squareAt } from "../../board/squares";
import { useStateFor, useTask } from "../../shell/hooks";
import { sleep } from "../../shell/time";
import type { Shown } from "./client";

const COUNT_MS = 1400;
const LINGER_MS = 700;

/** Return the marks and the counts to show while the discs are being counted, or else null. */
export function useCountOff({ game, justEnded, lookingAt }: Shown) {
  const { result, position, color, friend } = game;
  const winner = result?.winner === "draw" ? undefined : result?.winner;
  const isWin = Boolean(justEnded && winner && (color ? winner === color : !friend));
  // A game that was resigned, or lost on time, has no discs to count.
  const total =
    isWin && winner && position.over && !prefersStillness() ? position.counts[winner] : 0;
  const [counted, setCounted] = useStateFor<number | null>(isWin, 0);
  useTask(
    async (signal) => {
      if (!isWin) return;
      await settled(0, signal);
      for (let count = 1; count <= total; count++) {
        setCounted(count);
        playCountSound(count / total);
        await sleep(COUNT_MS / total, signal);
      }
      playWinSound();
      await sleep(LINGER_MS, signal);
      setCounted(null);
    },
    [isWin],
  );
  if (!total || counted === null || lookingAt !== undefined) return null;

  const { size, cells, counts } = position;
  const won = [...cells]
    .map((_, at) => squareAt(at % size, Math.floor(at / size)))
    .filter((square) => colorAt(position, square) === winner);
  const marks: Marks = Object.fromEntries(
    won.slice(0, counted).map((square, at) => [square, { kind: "counted", text: `${at + 1}` }]),
  );
  const [black, white] = [counts.black, counts.white].map((all) => Math.min(all, counted));
  return { marks, counts: { black, white } };
}
