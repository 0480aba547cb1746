/** The player's rating, with its uncertainty and its graph. */

import { reporting } from "../../shell/notices";
import { dateOf, levelName, sentences, t } from "../../shell/words";
import { beginAndGo, openNewGame } from "../../ui/games/new-game";
import { button } from "../shell/controls.js";
import { h, svg } from "../shell/dom.js";

/** @import { LadderView, RatingView } from "../../shell/routes" */

const SMALLEST_SPAN = 400; // rating points, so that a small change looks small
const MOST_RUNGS = 7; // named on the graph

/**
 * Return the contents of the record's first card.
 * @param {LadderView} ladder
 */
export function ratingCard(ladder) {
  const { rating, history, suggested } = ladder;
  const play = (/** @type {string} */ level) => reporting(() => beginAndGo({ level }));
  const name = levelName(suggested);
  const actions = h(
    "div",
    { class: "actions" },
    button(t("ladder.play", { name }), () => play(suggested), "primary small"),
    button(t("ladder.title"), () => reporting(openNewGame), "small"),
  );
  const heading = h("h2", {}, t("ladder.your_rating"));
  if (!rating) return [heading, h("p", { class: "muted" }, t("ladder.no_rating")), actions];
  const { value, low, high, games, provisional } = rating;
  const about = sentences(
    t("ladder.range", { low, high }),
    t("ladder.from_games", { count: games }),
    provisional && t("ladder.provisional"),
    t("ladder.own_scale"),
  );
  const figure = h(
    "div",
    { class: "your-rating" },
    h("p", { class: "figure" }, String(value)),
    h("p", { class: "muted" }, about),
  );
  return [heading, figure, history.length > 1 && graph(ladder), actions];
}

/**
 * The rating after each game, in a band for its uncertainty, over the rungs of the ladder.
 * @param {LadderView} ladder
 */
function graph({ history, opponents }) {
  const [first, last] = [history[0], history[history.length - 1]];
  const values = [...history.map((point) => point.value), last.low, last.high];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(SMALLEST_SPAN, 1.15 * (most - least));
  const y = (/** @type {number} */ rating) => 50 - (100 * (rating - (least + most) / 2)) / span;
  const x = (/** @type {RatingView} */ { games }) =>
    (100 * (games - first.games)) / (last.games - first.games);
  const points = (/** @type {"value" | "low" | "high"} */ part) =>
    history.map((point) => `${x(point)},${y(point[part])}`);

  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: [...points("high"), ...points("low").reverse()].join(" ") }),
    svg("polyline", { points: points("value").join(" ") }),
  );
  const within = opponents.filter(({ rating }) => y(rating) > 4 && y(rating) < 96);
  const every = Math.ceil(within.length / MOST_RUNGS);
  const rungs = within
    .filter((_, index) => index % every === 0)
    .map(({ level, rating }) => {
      const line = h("div", { class: "level" }, h("span", {}, `${levelName(level)} ${rating}`));
      line.style.top = `${y(rating)}%`;
      return line;
    });
  const label = t("ladder.graph", { first: first.value, last: last.value, count: last.games });
  const dates = [first, last].map(({ time }) => h("span", {}, dateOf(time)));
  return h(
    "div",
    { class: "rating-graph", role: "img", "aria-label": label },
    h("div", { class: "plot" }, drawing, ...rungs),
    h("div", { class: "dates" }, ...dates),
  );
}
