/** Guess the move: replay a game as one side, scored against its player and the engine. */

import { useState } from "preact/hooks";
import type { Position } from "../../board/squares";
import { call } from "../../shell/api";
import { href, type ScreenProps } from "../../shell/router";
import type { Color, Frame, GuessView } from "../../shell/routes";
import { useView } from "../../shell/views";
import { sentences, sideName, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Exercise, type Step } from "../../ui/exercise";
import { aftermath, lit, narrate } from "../../ui/frames";
import { LessonLink } from "../../ui/links";
import { Pending } from "../../ui/pending";
import { Head } from "../../ui/table";
import { GameChoice, type Line, SideChoice } from "./guess-choice";
import "./practice.css";

type Result = Pick<GuessView, "guess" | "played">;

/** Two estimates that differ by less than this cannot be told apart. */
const CLEAR_DISCS = 3;

export default function Guess({ params }: ScreenProps) {
  const line = { start: params.get("start"), moves: params.get("moves") ?? "" };
  const game = useView("POST /line", line.moves ? line : null);
  const side = params.get("side");
  if (!line.moves) return <GameChoice />;
  if (!game.view) return <Pending of={game} />;
  if (side !== "black" && side !== "white") return <SideChoice line={line} />;
  return <Guessing line={line} frames={game.view.frames} side={side} />;
}

function Guessing({ line, frames, side }: { line: Line; frames: Frame[]; side: Color }) {
  // The browser's history keeps the guesses over a reload.
  const [results, setResults] = useState<Result[]>(history.state?.guesses ?? []);
  // `from` is the frame of the guess before, from which the game's own moves are played out.
  const [{ number, from }, setPlace] = useState<{ number: number; from?: number }>({
    number: results.length,
  });
  const turns = turnsOf(frames, side);
  const isOver = number >= turns.length;
  const at = turns[number] ?? frames.length - 1;

  async function judge(move: string | null, { board }: Position, signal: AbortSignal) {
    const played = frames[at + 1].move ?? "";
    const view = await call("POST /guess", { board, played, move: move ?? "" }, signal);
    const guesses = [...results, { guess: view.guess, played: view.played }];
    history.replaceState({ guesses }, "");
    setResults(guesses);
    return verdictOn(view, side);
  }

  const scenes = frames.slice(from === undefined ? at : from + 1, at + 1);
  const asking: Step = {
    scenes,
    next: "ask",
    lead: t("trial.to_play", { side: sideName(side) }),
    text: sentences(...(from === undefined ? [] : scenes.map(narrate)), t("guess.question")),
  };
  const ending: Step = {
    scenes,
    next: "done",
    lead: t("guess.finished"),
    text: sentences(aftermath(frames[at]), conclusion(results)),
  };
  const onward = isOver ? (
    <Button kind="primary" href={href("review", { ...line, side })}>
      {t("guess.review")}
    </Button>
  ) : (
    <Button kind="primary" onClick={() => setPlace({ number: number + 1, from: at })}>
      {t("learn.continue")}
    </Button>
  );
  const { length } = turns;
  return (
    <Exercise
      class="practice"
      title={t("guess.title")}
      aside={!isOver && <span class="tag">{t("learn.step", { number: number + 1, length })}</span>}
      id={number}
      first={isOver ? ending : asking}
      judge={judge}
      exits={(phase) => phase === "done" && onward}
    >
      {results.length > 0 && <Score results={results} />}
      <div class="foot">
        <Button kind="quiet small" href={href("guess")}>
          {t("guess.another")}
        </Button>
      </div>
    </Exercise>
  );
}

/** Return the indexes of the frames in which a side has a choice to make. */
function turnsOf(frames: Frame[], side: Color) {
  return [...frames.slice(0, -1).keys()].filter((at) => {
    const { turn, moves, counts } = frames[at].position;
    // The first moves of a game are all alike, but for a turn of the board.
    const areAlike = counts.black + counts.white <= 4;
    return turn === side && Object.keys(moves).length > 1 && !areAlike;
  });
}

function verdictOn(view: GuessView, side: Color): Step {
  const { guess, played, best, exact } = view;
  const isSame = guess.move === played.move;
  const marks = lit(view.squares);
  if (!guess.sound) marks[best] = { kind: `better ${side}`, label: t("guess.best") };
  if (!isSame) marks[played.move] = { kind: "ring", label: t("trial.played") };
  const isClear = Math.abs(guess.loss - played.loss) >= (exact ? 1 : CLEAR_DISCS);
  const way = !isClear ? "level" : guess.loss < played.loss ? "better" : "worse";
  return {
    scenes: [{ ...view.frames[1], marks, arrows: [...view.arrows] }],
    next: "done",
    lead: t(`guess.verdict.${isSame ? "same" : way}`),
    tone: guess.sound ? "best" : null,
    text: sentences(
      !isSame && t("guess.played", { move: played.move }),
      guess.sound
        ? t("guess.sound", { move: guess.move })
        : t(exact ? "guess.loses" : "guess.loses_about", { best, count: guess.loss }),
      view.reason,
    ),
    more: <LessonLink motif={view.motif} />,
  };
}

function discsLost(results: Result[], who: keyof Result) {
  return results.reduce((sum, result) => sum + result[who].loss, 0);
}

function conclusion(results: Result[]) {
  if (!results.length) return t("guess.no_choices");
  const [mine, theirs] = [discsLost(results, "guess"), discsLost(results, "played")];
  const way = mine < theirs ? "better" : mine > theirs ? "worse" : "level";
  return t(`guess.overall.${way}`, { mine, theirs });
}

function Score({ results }: { results: Result[] }) {
  const row = (name: string, figure: (who: keyof Result) => number) => (
    <tr>
      <th scope="row">{name}</th>
      <td>{figure("guess")}</td>
      <td>{figure("played")}</td>
    </tr>
  );
  const same = results.filter(({ guess, played }) => guess.move === played.move).length;
  return (
    <div class="figures score">
      <table>
        <Head names={["", t("guess.you"), t("guess.player")]} />
        <tbody>
          {row(t("guess.sound_moves"), (who) => results.filter((each) => each[who].sound).length)}
          {row(t("guess.discs_lost"), (who) => discsLost(results, who))}
        </tbody>
      </table>
      <p>{t("guess.matched", { same, length: results.length })}</p>
    </div>
  );
}
