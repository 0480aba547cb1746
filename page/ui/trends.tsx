/** The player's skill over time and by phase, and the idea to work on next. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Args } from "../shell/api";
import { useTask } from "../shell/hooks";
import { href } from "../shell/router";
import type { Level, TrendGame, TrendsView } from "../shell/routes";
import { waiting } from "../shell/status";
import { useLiveView } from "../shell/views";
import { dateOf, levelName, sentences, t } from "../shell/words";
import { Button } from "./buttons";
import { Choice, optionsOf } from "./fields";
import { LessonLink } from "./links";
import { reviewWhole } from "./reviewing";
import "./trends.css";

const PARTS = ["overall", "opening", "middle", "ending"];
const FEWEST_FOR_PHASES = 3; // games in a stretch. One game's phase is a handful of moves.

type Levels = Record<string, Level>;

export function Trends(kind: Args<"GET /trends">) {
  const { view, error, refresh } = useLiveView("GET /trends", kind);
  const [isReviewing, setReviewing] = useState(false);
  const left = view?.games.filter(({ played }) => !played) ?? [];
  const next = left.at(-1);
  useTask(
    async (signal) => {
      if (!isReviewing || !next) return;
      try {
        await reviewWhole({ start: next.start, moves: next.moves, game_id: next.id }, signal);
      } catch (failure) {
        if (!signal.aborted) setReviewing(false);
        throw failure;
      }
      await refresh();
    },
    [isReviewing, next?.id],
  );
  if (!error && !view?.games.length) return null;
  const progress = isReviewing && waiting(t("trends.reviewing"));
  return (
    <section class="card stack trends">
      <h2>{t("trends.title")}</h2>
      {error && <p class="error">{error.message}</p>}
      {view && !view.before.games && <p class="muted">{t("trends.about")}</p>}
      {view && <Figures {...view} />}
      {next && (
        <div class="catch-up spread">
          <p role="status">{sentences(progress, t("trends.left", { count: left.length }))}</p>
          <Button kind="small" onClick={() => setReviewing(!isReviewing)}>
            {isReviewing ? t("trends.stop") : t("trends.review_them")}
          </Button>
        </div>
      )}
    </section>
  );
}

/** A tile for the whole game and for each phase, with any figure that it had `before`. */
export function PhaseTiles(props: { levels: Levels; before?: Levels; parts?: string[] }) {
  const { levels, before, parts = PARTS } = props;
  const rated = levels.overall.skill !== null;
  return (
    <dl class="phases">
      {parts.map((part) => (
        <div key={part}>
          <dt>{t(`trends.phase.${part}`)}</dt>
          <dd class="figure">{figureOf(levels[part], rated)}</dd>
          {valueIn(before?.[part], rated) !== null && (
            <dd class="muted">{t("trends.was", { figure: figureOf(before?.[part], rated) })}</dd>
          )}
        </div>
      ))}
    </dl>
  );
}

/** Return a skill such as "820", or else the share of sound moves; a dash if there were too few. */
export function figureOf(level: Level | undefined, rated: boolean) {
  const value = valueIn(level, rated);
  if (value === null) return "–";
  return rated ? String(value) : t("trends.percent", { value });
}

function valueIn(level: Level | undefined, rated: boolean) {
  return (rated ? level?.skill : level?.accuracy) ?? null;
}

function Figures({ games, lately, before, work_on: [motif, ...others], improved }: TrendsView) {
  const rated = lately.levels.overall.skill !== null;
  const change = (name: string) => ({
    motif: t(`motif.${name}`),
    count: lately.mistakes[name] ?? 0,
    before: before.mistakes[name] ?? 0,
  });
  const parts = lately.games < FEWEST_FOR_PHASES ? ["overall"] : PARTS;
  const about = sentences(
    t("trends.compared", { count: lately.games }),
    rated ? t("trends.about_skill") : t("trends.about_accuracy"),
  );
  return (
    <>
      {before.games > 0 && (
        <>
          <PhaseTiles levels={lately.levels} before={before.levels} parts={parts} />
          <p class="muted small-print">{about}</p>
          <Chart games={games} rated={rated} parts={parts} />
        </>
      )}
      {improved && <p class="improved">{t("trends.improved", change(improved))}</p>}
      {motif && <h3>{t("trends.work_on", change(motif))}</h3>}
      {motif && (
        <div class="actions">
          <p class="muted">{t("trends.missed", change(motif))}</p>
          <Button kind="small" href={href("learn", { lesson: motif })}>
            {t("trends.lesson")}
          </Button>
          <Button kind="small" href={href("practice", { motif })}>
            {t("trends.practise")}
          </Button>
        </div>
      )}
      {others.length > 0 && (
        <div>
          <h4>{t("trends.then")}</h4>
          {others.map((other) => (
            <LessonLink key={other} motif={other} puzzles />
          ))}
        </div>
      )}
    </>
  );
}

/** A column for each reviewed game. One game says little, so each also counts the few before it. */
function Chart({ games, rated, parts }: { games: TrendGame[]; rated: boolean; parts: string[] }) {
  const [part, setPart] = useState("overall");
  const chart = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => chart.current?.scrollTo(chart.current.scrollWidth, 0), [part, games]);
  const heightOf = (game: TrendGame) => valueIn(game.running?.[part], rated);
  const shown = games.filter((game) => heightOf(game) !== null);
  const most = Math.max(1, ...shown.map((game) => heightOf(game) ?? 0));
  const options = optionsOf(parts, (name) => t(`trends.phase.${name}`));
  return (
    <>
      {parts.length > 1 && (
        <Choice label={t("trends.part")} value={part} options={options} onChange={setPart} tabs />
      )}
      <ol class="columns-chart" aria-label={t("trends.chart")} ref={chart}>
        {shown.map((game) => {
          const { id, start, moves, level, opponent, time, running, played } = game;
          const name = level ? levelName(level) : opponent || t("trends.someone");
          const [figure, alone] = [running, played].map((each) => figureOf(each?.[part], rated));
          const label = t("trends.column", { figure, alone, name, day: dateOf(time) });
          const height = `${(100 * (heightOf(game) ?? 0)) / most}%`;
          return (
            <li key={id}>
              <a href={href("review", { start, moves, game: id })} aria-label={label} title={label}>
                <span data-value={figure} style={{ height }} />
              </a>
            </li>
          );
        })}
      </ol>
    </>
  );
}
