/** A room's puzzles: for a pupil to solve, and for the teacher to show and to follow. */

import { useState } from "preact/hooks";
import { preview } from "../../board/squares";
import { call } from "../../shell/api";
import { useStateFor } from "../../shell/hooks";
import { href, type ScreenProps } from "../../shell/router";
import type { PuzzlesView, SetPuzzle, Solver } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { sideName, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Exercise, type Step } from "../../ui/exercise";
import { Pending } from "../../ui/pending";
import { Head } from "../../ui/table";
import "./tables.css";
import "./puzzles.css";

interface Props {
  room_id: string;
  view: PuzzlesView;
  show: (view: PuzzlesView) => void;
}

export default function Puzzles({ params }: ScreenProps) {
  const room_id = params.get("id") ?? "none";
  const live = useLiveView("GET /rooms/{room_id}/puzzles", { room_id }, { watched: true });
  const { view, show } = live;
  if (!view) return <Pending of={live} />;
  if (view.puzzles.length) return <OneOfSet {...{ room_id, view, show }} />;
  return (
    <div class="sheet">
      <h1>{t("room.puzzle.title")}</h1>
      <p>{t("room.puzzle.put_away")}</p>
      <a href={href("room", { id: room_id })}>{t("together.back_to_room")}</a>
    </div>
  );
}

function OneOfSet({ room_id, view, show }: Props) {
  const { puzzles, owner, solvers } = view;
  const set = puzzles.map(({ position }) => position.board).join();
  const unsolved = puzzles.flatMap(({ solved }, index) => (solved ? [] : [index]));
  const [at, setAt] = useStateFor(set, unsolved[0] ?? 0);
  const [showings, setShowings] = useState(0);
  const puzzle = puzzles[at];
  const { position, answers, why } = puzzle;
  const lead = t("trial.to_play", { side: sideName(position.turn) });
  const room = href("room", { id: room_id });
  const surround = {
    class: "club",
    title: t("room.puzzle.number", { number: at + 1, count: puzzles.length }),
    aside: <a href={room}>{t("together.back_to_room")}</a>,
  };

  const asking: Step = { scenes: [{ position }], next: "ask", lead, text: t("room.puzzle.find") };

  if (owner) {
    /** The owner has the answers, and may be trying a class's guesses, so no try is counted. */
    const judge = async (move: string | null): Promise<Step> => {
      if (move === null) {
        const marks = Object.fromEntries(
          answers.map((each) => [each, { kind: "ring", text: "✓" }]),
        );
        return { scenes: [{ position, marks }], next: "done", lead, text: why };
      }
      await call("POST /line", { start: position.board, moves: move }); // It refuses an illegal move.
      return answers.includes(move) ? solvedStep({ ...puzzle, tried: [move] }) : wrongStep(move);
    };
    const clear = async () => {
      await call("DELETE /rooms/{room_id}/puzzles", { room_id });
      location.replace(room);
    };
    const exits = (phase: string) => (
      <>
        {puzzles.length > 1 && (
          <Button
            kind={phase === "done" ? "primary" : ""}
            onClick={() => setAt((at + 1) % puzzles.length)}
          >
            {t("room.puzzle.next")}
          </Button>
        )}
        {phase === "done" && (
          <Button onClick={() => setShowings(showings + 1)}>{t("room.puzzle.hide_answer")}</Button>
        )}
      </>
    );
    const id = `${position.board} ${showings}`;
    return (
      <Exercise {...surround} {...{ id, judge, exits }} first={asking} canShowAnswer>
        <Solvers {...{ solvers, puzzles, at, setAt }} />
        <div class="actions">
          <Button kind="small" href={href("worksheet", { id: room_id })}>
            {t("room.puzzle.worksheet")}
          </Button>
          <Button kind="quiet small" onClick={clear}>
            {t("room.puzzle.clear")}
          </Button>
        </div>
      </Exercise>
    );
  }

  async function judge(move: string | null): Promise<Step> {
    const request = { room_id, board: position.board, move: move ?? "" };
    const next = await call("POST /rooms/{room_id}/try", request);
    show(next);
    return next.puzzles[at].solved ? solvedStep(next.puzzles[at]) : wrongStep(request.move);
  }
  const next = [...unsolved.filter((index) => index > at), ...unsolved].find((each) => each !== at);
  const exits = (phase: string) => {
    const kind = phase === "done" ? "primary" : "";
    if (next === undefined) {
      return phase === "done" && <Button {...{ kind, href: room }}>{t("room.puzzle.all")}</Button>;
    }
    return (
      <Button kind={kind} onClick={() => setAt(next)}>
        {t(kind ? "room.puzzle.next" : "room.puzzle.skip")}
      </Button>
    );
  };
  const first = puzzle.solved ? solvedStep(puzzle) : asking;
  return <Exercise {...surround} id={position.board} {...{ first, judge, exits }} />;
}

function solvedStep({ position, tried, why }: SetPuzzle): Step {
  const move = tried[tried.length - 1];
  const scenes = [{ position: preview(position, move), move }];
  return { scenes, next: "done", lead: t("trial.right"), tone: "best", text: why };
}

function wrongStep(move: string): Step {
  return {
    scenes: [],
    next: "retry",
    lead: t("trial.wrong"),
    text: t("room.puzzle.wrong", { move }),
  };
}

interface SolversProps {
  solvers: Solver[];
  puzzles: SetPuzzle[];
  at: number;
  setAt: (at: number) => void;
}

function Solvers({ solvers, puzzles, at, setAt }: SolversProps) {
  const title = t("room.puzzle.who");
  const numbers = puzzles.map((_, index) => (
    <button type="button" key={index} aria-pressed={index === at} onClick={() => setAt(index)}>
      {index + 1}
    </button>
  ));
  return (
    <section class="scrolls solvers" aria-label={title}>
      <table>
        <caption>{title}</caption>
        <Head names={[t("event.column.name"), ...numbers]} />
        <tbody>
          {solvers.map(({ name, tries, solved }) => (
            <tr key={name}>
              <th scope="row">
                <bdi>{name}</bdi>
              </th>
              {tries.map((count, index) => {
                const how = solved[index] ? "solved_in" : count ? "trying" : "thinking";
                const said = t(`room.puzzle.${how}`, { count });
                return (
                  <td key={index} class={how} title={said}>
                    <span role="img" aria-label={said}>
                      {solved[index] ? "✓" : count > 0 && "✕"}
                      {count > 1 && <sub>{count}</sub>}
                    </span>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
