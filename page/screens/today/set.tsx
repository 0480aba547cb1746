/** The day's set: a few positions that are due or new, and then an end. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Position } from "../../board/squares";
import { announce } from "../../shell/announce";
import { call } from "../../shell/api";
import { useStateFor, useTask } from "../../shell/hooks";
import { href } from "../../shell/router";
import type { OpeningView, SetView } from "../../shell/routes";
import { saved } from "../../shell/saving";
import { useView } from "../../shell/views";
import { sentences, sideName, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Exercise, type Step } from "../../ui/exercise";
import { lit } from "../../ui/frames";
import { Pending } from "../../ui/pending";
import { Puzzle } from "../../ui/puzzle";
import type { Surround } from "../../ui/stage";
import { noteDone, today } from "../../ui/today";
import { Steps } from "./steps";
import "./today.css";

export default function DailySet() {
  // A set that was begun before midnight is finished as that day's.
  const [day] = useState(() => today.peek());
  const set = useView("GET /today/set", { day });
  const [solved, setSolved] = useStateFor<boolean | null>(set.view, null);
  if (!set.view) return <Pending of={set} />;
  const { item, puzzle, opening, outcomes, length } = set.view;
  if (!item) return <Finished {...set.view} day={day} />;

  function onOutcome(isSolved: boolean) {
    if (solved !== null) return;
    setSolved(isSolved);
    noteDone(item as string, isSolved, day);
  }
  const next = (isMain = true) => (
    <Button kind={isMain ? "primary" : ""} onClick={() => saved().then(set.refresh)}>
      {outcomes.length + 1 < length ? t("practice.next") : t("today.set.finish")}
    </Button>
  );
  const shared = {
    class: "daily",
    title: t("today.set.title"),
    aside: <Steps outcomes={solved === null ? outcomes : [...outcomes, solved]} length={length} />,
    onOutcome,
  };
  if (opening) return <Opening {...shared} opening={opening} onward={next()} />;
  return (
    puzzle && (
      <Puzzle {...shared} puzzle={puzzle} exits={(finished, isMain) => finished && next(isMain)} />
    )
  );
}

interface OpeningProps extends Surround {
  opening: OpeningView;
  onOutcome: (solved: boolean) => void;
  onward: ComponentChildren;
}

/** One position of the player's repertoire. */
function Opening({ opening, onOutcome, onward, ...surround }: OpeningProps) {
  const { color, moves, frame } = opening;
  async function judge(move: string | null, _: Position, signal: AbortSignal): Promise<Step> {
    const args = { color, moves, move: move ?? "" };
    const { expected, frames } = await call("POST /drills/answer", args, signal);
    onOutcome(!expected.length);
    if (!expected.length) {
      return { scenes: frames.slice(0, 1), next: "done", lead: t("trial.right"), tone: "best" };
    }
    const text = t("today.set.prepared", { move: args.move, expected });
    const scenes = [{ position: frame.position, move: frame.move, marks: lit(expected) }];
    return { scenes, next: "done", lead: t("trial.wrong"), text };
  }
  const lead = t("trial.to_play", { side: sideName(color) });
  return (
    <Exercise
      {...surround}
      id={color + moves}
      first={{ scenes: [frame], next: "ask", lead, text: t("drill.question") }}
      judge={judge}
      exits={(phase) => phase === "done" && onward}
    />
  );
}

function Finished({ outcomes, length, day }: SetView & { day: string }) {
  const streak = useView("GET /today", { day }).view?.streak ?? 0;
  const solved = outcomes.filter(Boolean).length;
  const text = sentences(
    solved === length
      ? t("today.set.perfect")
      : solved > 0 && t("today.set.solved", { solved, length }),
    solved < length && t("today.set.misses_return"),
    t("today.set.tomorrow"),
  );
  useTask(() => announce(text), [text]);
  return (
    <div class="sheet today">
      <section class="card finished">
        <Steps outcomes={outcomes} length={length} />
        <h1>{t("today.set.finished")}</h1>
        <p class="streak">{streak > 1 && t("today.streak", { count: streak })}</p>
        <p class="muted">{text}</p>
        <Button kind="primary" href={href("today")}>
          {t("today.back")}
        </Button>
      </section>
    </div>
  );
}
