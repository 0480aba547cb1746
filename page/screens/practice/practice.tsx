/** Practice: the player's own mistakes as they fall due, and then puzzles at their rating. */

import { useState } from "preact/hooks";
import type { Args } from "../../shell/api";
import { useStateFor } from "../../shell/hooks";
import { href, keepAddress, type ScreenProps } from "../../shell/router";
import type { PuzzleView, Tried } from "../../shell/routes";
import { saved } from "../../shell/saving";
import { useView } from "../../shell/views";
import { idsUnder, language, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Entry } from "../../ui/entry";
import { optionsOf, Select } from "../../ui/fields";
import { PlayOnButton } from "../../ui/links";
import { Pending } from "../../ui/pending";
import { duration, Puzzle } from "../../ui/puzzle";
import { Stage } from "../../ui/stage";
import { noteDone } from "../../ui/today";
import "./practice.css";

const ENDGAMES = "endgames";
const SUBJECTS = [
  ["", t("practice.any")] as const,
  [ENDGAMES, t("practice.endgames")] as const,
  ...optionsOf(idsUnder("motif"), (name) => t(`motif.${name}`)),
];
const GRADES = [
  ["", t("practice.my_level")] as const,
  ...optionsOf(["easy", "medium", "hard"], (name) => t(`practice.grade.${name}`)),
];
const NO_DISCS = { position: { size: 8, cells: "-".repeat(64) }, readOnly: true };

type PuzzleStanding = Omit<Tried, "due_in">;

interface Choices {
  subject: string;
  grade: string;
  skip: number;
}

export default function Practice({ params }: ScreenProps) {
  const [choices, setChoices] = useState(() => choicesIn(params));
  const practice = useView("GET /practice", { ...wanted(choices), skip: choices.skip });
  const before = practice.latest;
  // Null from the outcome until the application has it.
  const [after, setAfter] = useStateFor<PuzzleStanding | null | undefined>(before, undefined);
  if (!before || practice.error) return <Pending of={practice} />;

  function choose(change: Partial<Choices>) {
    const chosen = { ...choices, ...change, skip: 0 };
    const { motif, grade, endgames } = wanted(chosen);
    keepAddress(href("practice", { motif, grade, endgames: endgames ? "1" : null }));
    setChoices(chosen);
  }

  async function next() {
    // A puzzle with an outcome has left the queue; one without has to be stepped over.
    if (after === undefined) return setChoices({ ...choices, skip: choices.skip + 1 });
    await saved();
    await practice.refresh();
  }

  const { puzzle } = before;
  const surround = {
    class: "practice",
    title: t("shell.view.practice"),
    children: (
      <>
        <p class="muted small-print" role="status">
          {after && ratingChange(before.rating, after.rating)}
        </p>
        <div class="pairs">
          <Select
            label={t("practice.subject")}
            options={SUBJECTS}
            value={choices.subject}
            onChange={(subject) => choose({ subject })}
          />
          <Select
            label={t("practice.difficulty")}
            options={GRADES}
            value={choices.grade}
            onChange={(grade) => choose({ grade })}
          />
        </div>
        <Standing {...(after ?? before)} />
        <Drills />
      </>
    ),
  };
  if (!puzzle) {
    const words = { lead: t("practice.none_left"), text: t("practice.choose_others") };
    return <Stage {...surround} {...words} board={NO_DISCS} />;
  }
  const start = puzzle.position.board;
  return (
    <Puzzle
      {...surround}
      aside={<Tag {...puzzle} />}
      puzzle={puzzle}
      onOutcome={async (_, tried) => {
        setAfter(null);
        noteDone("puzzle");
        setAfter(await tried);
      }}
      exits={(finished, isMain) => (
        <Button key={finished} kind={!finished ? "quiet" : isMain ? "primary" : ""} onClick={next}>
          {finished ? t("practice.next") : t("practice.skip")}
        </Button>
      )}
    >
      {after !== undefined && (
        <div class="actions">
          <Button kind="small" href={href("analysis", { start })}>
            {t("practice.analyse")}
          </Button>
          <PlayOnButton start={start} />
        </div>
      )}
      {surround.children}
    </Puzzle>
  );
}

function choicesIn(params: URLSearchParams): Choices {
  // Older links name a habit, which has the name of its first motif.
  const subject = params.get(ENDGAMES) ? ENDGAMES : (params.get("motif") ?? params.get("habit"));
  return {
    subject: SUBJECTS.find(([name]) => name === subject)?.[0] ?? "",
    grade: GRADES.find(([name]) => name === params.get("grade"))?.[0] ?? "",
    skip: 0,
  };
}

function wanted({ subject, grade }: Choices) {
  const endgames = subject === ENDGAMES;
  const motif = (!endgames && subject) || null;
  return { motif, grade: grade || null, endgames } as Args<"GET /practice">;
}

/** The motif would give the answer away, so it is named only with the answer. */
function Tag({ rating, played }: PuzzleView) {
  const name = played ? t("practice.own") : rating !== null && t("practice.rated", { rating });
  return name ? <span class="tag">{name}</span> : null;
}

function ratingChange(before: number | null, rating: number | null) {
  if (rating === null || rating === before) return "";
  if (before === null) return t("practice.first_rating", { rating });
  const points = Math.abs(rating - before);
  return t(rating > before ? "practice.rating_up" : "practice.rating_down", { rating, points });
}

/** Each figure appears once there is something to count. */
function Standing({ rating, due, waiting, next_due_in: next, solved }: PuzzleStanding) {
  const rows = Object.entries({
    [t("practice.rating")]: rating,
    [t("practice.due")]: due,
    [t("practice.waiting")]: next && t("practice.first_in", { waiting, time: duration(next) }),
    [t("practice.solved")]: solved > 0 && solved.toLocaleString(language),
  }).filter(([, value]) => value);
  if (!rows.length) return <p class="muted small-print">{t("practice.about")}</p>;
  return (
    <dl class="figures">
      {rows.map(([name, value]) => (
        <div key={name} class="spread">
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Drills() {
  const count = useView("GET /drills", {}).view?.due;
  const drill = (
    <>
      {t("drill.title")} {!!count && <span class="tag">{t("drill.due_tag", { count })}</span>}
    </>
  );
  return (
    <ul class="entries" aria-label={t("practice.more")}>
      <Entry href={href("drill")} title={drill} about={t("drill.about")} />
      <Entry href={href("counting")} title={t("counting.title")} about={t("counting.about")} />
      <Entry href={href("guess")} title={t("guess.title")} about={t("guess.about")} />
    </ul>
  );
}
