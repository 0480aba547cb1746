/** The player's rating, with its uncertainty and its graph. */

import type { LadderView, RatingView } from "../../shell/routes";
import { dateOf, levelName, sentences, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { beginAndGo, openNewGame } from "../../ui/games/new-game";

const FEWEST_POINTS = 5; // that make a graph
const SMALLEST_SPAN = 400; // rating points, so that a small change looks small
const MOST_RUNGS = 7; // named on the graph

export function RatingCard({ ladder }: { ladder: LadderView }) {
  const { rating, history, suggested } = ladder;
  return (
    <section class="card stack">
      <h2>{t("ladder.your_rating")}</h2>
      {rating ? <Figure {...rating} /> : <p class="muted">{t("ladder.no_rating")}</p>}
      {history.length >= FEWEST_POINTS && <Graph {...ladder} />}
      <div class="actions">
        <Button kind="primary small" onClick={() => beginAndGo({ level: suggested })}>
          {t("ladder.play", { name: levelName(suggested) })}
        </Button>
        <Button kind="small" onClick={() => openNewGame()}>
          {t("ladder.title")}
        </Button>
      </div>
    </section>
  );
}

function Figure({ value, low, high, games, provisional }: RatingView) {
  const about = sentences(
    t("ladder.from_games", { count: games }),
    provisional ? t("ladder.provisional") : t("ladder.range", { low, high }),
    !provisional && t("ladder.own_scale"),
  );
  return (
    <div class="your-rating">
      <p class="figure">{value}</p>
      <p class="muted">{about}</p>
    </div>
  );
}

/** The rating after each game, in a band for its uncertainty, over the rungs of the ladder. */
function Graph({ history, opponents }: LadderView) {
  const [first, last] = [history[0], history[history.length - 1]];
  const values = [...history.map((point) => point.value), last.low, last.high];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(SMALLEST_SPAN, 1.15 * (most - least));
  const y = (rating: number) => 50 - (100 * (rating - (least + most) / 2)) / span;
  const x = ({ games }: RatingView) => (100 * (games - first.games)) / (last.games - first.games);
  const points = (part: "value" | "low" | "high") =>
    history.map((point) => `${x(point)},${y(point[part])}`);
  const within = opponents.filter(({ rating }) => y(rating) > 4 && y(rating) < 96);
  const every = Math.ceil(within.length / MOST_RUNGS);
  const label = t("ladder.graph", { first: first.value, last: last.value, count: last.games });
  return (
    <div class="rating-graph" role="img" aria-label={label}>
      <div class="plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={[...points("high"), ...points("low").reverse()].join(" ")} />
          <polyline points={points("value").join(" ")} />
        </svg>
        {within
          .filter((_, index) => index % every === 0)
          .map(({ level, rating }) => (
            <div key={level} class="level" style={{ top: `${y(rating)}%` }}>
              <span>
                {levelName(level)} {rating}
              </span>
            </div>
          ))}
      </div>
      <div class="dates spread">
        <span>{dateOf(first.time)}</span>
        <span>{dateOf(last.time)}</span>
      </div>
    </div>
  );
}
