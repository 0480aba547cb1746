/** A room's puzzles: for a pupil to solve, and for the teacher to show and to follow. */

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
import { Stage } from "../../ui/stage";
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
  const [isAnswered, setAnswered] = useStateFor(`${set} ${at}`, false);
  const puzzle = puzzles[at];
  const { position, answers, why } = puzzle;
  const lead = t("trial.to_play", { side: sideName(position.turn) });
  const room = href("room", { id: room_id });
  const surround = {
    class: "club",
    title: t("room.puzzle.number", { number: at + 1, count: puzzles.length }),
    aside: <a href={room}>{t("together.back_to_room")}</a>,
  };

  if (owner) {
    const marks = isAnswered ? answers.map((move) => [move, { kind: "ring", text: "✓" }]) : [];
    const clear = async () => {
      await call("DELETE /rooms/{room_id}/puzzles", { room_id });
      location.replace(room);
    };
    const actions = (
      <>
        <Button kind="primary" onClick={() => setAnswered(!isAnswered)}>
          {t(isAnswered ? "room.puzzle.hide_answer" : "trial.show_answer")}
        </Button>
        {puzzles.length > 1 && (
          <Button onClick={() => setAt((at + 1) % puzzles.length)}>{t("room.puzzle.next")}</Button>
        )}
      </>
    );
    const board = { position, marks: Object.fromEntries(marks), readOnly: true };
    const text = isAnswered ? why : t("room.puzzle.find");
    return (
      <Stage {...surround} {...{ board, lead, text, actions }}>
        <Solvers {...{ solvers, puzzles, at, setAt }} />
        <div class="actions">
          <Button kind="small" href={href("worksheet", { id: room_id })}>
            {t("room.puzzle.worksheet")}
          </Button>
          <Button kind="quiet small" onClick={clear}>
            {t("room.puzzle.clear")}
          </Button>
        </div>
      </Stage>
    );
  }

  async function judge(move: string | null): Promise<Step> {
    const request = { room_id, board: position.board, move: move ?? "" };
    const next = await call("POST /rooms/{room_id}/try", request);
    show(next);
    if (next.puzzles[at].solved) return solvedStep(next.puzzles[at]);
    return {
      scenes: [],
      next: "retry",
      lead: t("trial.wrong"),
      text: t("room.puzzle.wrong", request),
    };
  }
  const asking: Step = { scenes: [{ position }], next: "ask", lead, text: t("room.puzzle.find") };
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
  const again = t("room.puzzle.find");
  return <Exercise {...surround} id={position.board} {...{ first, judge, exits, again }} />;
}

function solvedStep({ position, tried, why }: SetPuzzle): Step {
  const move = tried[tried.length - 1];
  const scenes = [{ position: preview(position, move), move }];
  return { scenes, next: "done", lead: t("trial.right"), tone: "best", text: why };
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
