/** The engine's work for the screen. The application thinks a turn at a time, while it is asked. */

import { useRef, useState } from "preact/hooks";
import { call, isAbort, messageOf } from "../../shell/api";
import { useAttempt, useStateFor, useTask } from "../../shell/hooks";
import { showFailure } from "../../shell/notices";
import type { DeepReviewView, ReviewView, ValuesView } from "../../shell/routes";
import { reviewWhole } from "../../ui/reviewing";

/**
 * Value every move on a board: for a few seconds, or after `goDeeper` until stopped or proven.
 * `onDeepened` is called when that ends, and a new `round` looks at every board afresh.
 */
export function useValues(board: string, round: number, onDeepened: () => void) {
  const [deep, setDeep] = useState<{ board: string; seconds: number } | null>(null);
  const [, redraw] = useState({});
  const known = useRef(new Map<string, ValuesView & { round: number }>()).current;
  const isDeep = deep?.board === board;

  const [trouble] = useAttempt(
    async (signal) => {
      const seen = known.get(board);
      if (!isDeep && seen && !seen.more && seen.round === round) return;
      const began = performance.now();
      const tick = () => setDeep({ board, seconds: (performance.now() - began) / 1000 });
      const timer = isDeep ? setInterval(tick, 1000) : 0;
      try {
        for (let turn = 0, more = true; more; turn++) {
          const found = await call("POST /study/values", { board, turn, deep: isDeep }, signal);
          more = found.more;
          // A look is not stored while it is short, so the next may begin less far on.
          const before = known.get(board);
          const surer = before && before.depth > found.depth ? before : found;
          // Go deeper begins a new round as it ends, which need not look at its own board again.
          known.set(board, { ...surer, more: more && !isDeep, round: round + Number(isDeep) });
          redraw({});
        }
      } catch (error) {
        if (isDeep && !isAbort(error)) showFailure(messageOf(error)); // It has stopped.
        throw error;
      } finally {
        clearInterval(timer);
        if (isDeep) {
          setDeep(null);
          onDeepened();
        }
      }
    },
    [board, isDeep, isDeep || round],
  );

  return {
    values: known.get(board),
    trouble,
    /** How long Go deeper has been thinking, while it is. */
    seconds: isDeep ? deep.seconds : null,
    goDeeper: () => setDeep({ board, seconds: 0 }),
    stop: () => setDeep(null),
  };
}

interface Played {
  start: string | null;
  moves: string;
  game_id: string | null;
  given: number;
}

/** Judge a game's moves. Each new `round` takes in what the engine has found since. */
export function useReview(game: Played | null, round: number) {
  const key = JSON.stringify(game);
  const [review, show] = useStateFor<ReviewView | undefined>(key, undefined);
  const [trouble] = useAttempt(
    async (signal) => {
      if (!game) return;
      const { start, moves } = game;
      show(await reviewWhole(game, signal, (soFar) => !review?.summary && show(soFar)));
      let isChanged = false;
      while ((await call("POST /study/review/refine", { start, moves }, signal)).changed) {
        isChanged = true;
      }
      if (isChanged) show(await reviewWhole(game, signal));
    },
    [key, round],
  );
  return { review, trouble };
}

/** Think about every move of a game, last first, from `begin` until done or stopped. */
export function useDeepReview(start: string | null, moves: string, onEnd: () => void) {
  const [wanted, setWanted] = useState<{ moves: string; exact_from: number } | null>(null);
  const [progress, setProgress] = useStateFor<DeepReviewView | undefined>(moves, undefined);
  const isRunning = wanted?.moves === moves;
  useTask(
    async (signal) => {
      if (!wanted || !isRunning) return;
      try {
        for (let turn = 0, more = true; more; turn++) {
          const next = await call("POST /study/review/deepen", { start, ...wanted, turn }, signal);
          setProgress(next);
          more = next.more;
        }
      } finally {
        setWanted(null);
        onEnd();
      }
    },
    [isRunning],
  );
  return {
    isRunning,
    progress,
    begin: (exact_from: number) => setWanted({ moves, exact_from }),
    stop: () => setWanted(null),
  };
}
