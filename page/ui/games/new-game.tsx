/** The dialog that begins a game, from the start or from a chosen position. */

import { useState } from "preact/hooks";
import { COLORS } from "../../board/squares";
import { type Args, call } from "../../shell/api";
import { goTo, href, visit } from "../../shell/router";
import type { GameView, LadderView } from "../../shell/routes";
import { status } from "../../shell/status";
import { isBot, levelName, sideName, t } from "../../shell/words";
import { Button } from "../buttons";
import { ClockChoice } from "../clocks";
import { Dialog, openDialog, useClose } from "../dialog";
import { Choice, Form, optionsOf } from "../fields";
import { inviteFriend } from "./friends";
import { gameHref, isUsual, RULES, SIZES } from "./kinds";
import { Ladder, Rung } from "./ladder";
import "./new-game.css";

export type Setup = Args<"POST /games">;
export type OnStart = (setup: Setup) => unknown;
type Choices = Required<Omit<Setup, "seed" | "origin" | "name">>;

const USUAL: Omit<Choices, "level"> = {
  color: "black",
  size: 8,
  rules: "othello",
  balanced: false,
  clock: null,
  handicap: 0,
  start: null,
  moves: "",
};
const SIDES = optionsOf(COLORS, sideName);
const OPENINGS = optionsOf([false, true], (is) =>
  t(is ? "play.new.balanced" : "play.new.standard"),
);
const HANDICAPS = optionsOf([0, 1, 2, 3, 4], (count) => (count ? `${count}` : t("play.new.none")));

/** Begin a game, and go to it. */
export async function beginAndGo(setup: Setup) {
  goTo(gameHref(await call("POST /games", setup)));
}

/** Open the dialog on some choices. With no level, it opens on the suggested opponent. */
export async function openNewGame(
  given: Setup = {},
  onStart: OnStart = beginAndGo,
  shown?: GameView,
) {
  const from = visit.peek();
  const [ladder, { leaving }] = await Promise.all([
    call("GET /ladder"),
    shown?.leaving ? shown : call("GET /games/current"),
  ]);
  if (visit.peek() !== from || document.querySelector("dialog[open]")) return;
  const level = given.level === undefined ? ladder.suggested : given.level;
  const props = { first: { ...USUAL, ...given, level }, ladder, leaving, onStart };
  openDialog(<NewGame {...props} />);
}

interface Props {
  first: Choices;
  ladder: LadderView;
  /** What comes of leaving the open game. */
  leaving: string | null;
  onStart: OnStart;
}

function NewGame({ first, ladder, leaving, onStart }: Props) {
  const close = useClose();
  // A wish outlasts a visit to a board that does not offer it.
  const [wish, setWish] = useState(first);
  const setup = granted(wish, ladder);
  const { level, rules } = setup;
  const isPlayingOn = Boolean(setup.start);
  const field = <Name extends keyof Choices>(name: Name) => ({
    value: setup[name],
    onChange: (value: Choices[Name]) => setWish({ ...wish, [name]: value }),
  });
  const opponent = { chosen: level, onChoose: field("level").onChange };
  const closeAnd = (begin: OnStart) => () => {
    close();
    return begin(setup);
  };
  const hasOptions = !isUsual(first) || first.balanced || first.handicap > 0 || !!first.clock;

  return (
    <Dialog class="new-game" title={t(isPlayingOn ? "play.on.title" : "play.new.title")}>
      <Form class="stack close" onSubmit={closeAnd(onStart)}>
        {isUsual(setup) ? (
          <Ladder {...opponent} opponents={ladder.opponents} suggested={ladder.suggested} />
        ) : (
          <Ladder {...opponent} opponents={levelsOf(setup).map((level) => ({ level }))} />
        )}
        <About level={level} ladder={isUsual(setup) ? ladder : null} />
        <div class="sides">
          <Choice
            {...field("color")}
            label={t("play.new.color")}
            options={SIDES}
            disabled={!level && isPlayingOn}
          />
          <Rung {...opponent} level={null} />
        </div>
        {status.value.bots.length > 0 && (
          <div class="bots">
            {status.value.bots.map((bot) => (
              <Rung key={bot} {...opponent} level={bot} />
            ))}
          </div>
        )}
        {!isPlayingOn && (
          <details open={hasOptions}>
            <summary>{t("play.new.more")}</summary>
            <div class="stack">
              <Choice {...field("size")} label={t("play.new.size")} options={SIZES} />
              <Choice {...field("rules")} label={t("play.new.rules")} options={RULES} />
              <ClockChoice {...field("clock")} />
              <Choice
                {...field("balanced")}
                label={t("play.new.opening")}
                options={OPENINGS}
                disabled={!isUsual(setup) || setup.handicap > 0}
              />
              <Choice
                {...field("handicap")}
                label={t("play.new.handicap")}
                options={HANDICAPS}
                disabled={rules !== "othello"}
              />
              <a href={href("together")}>{t("together.more")}</a>
            </div>
          </details>
        )}
        <div class="starts">
          <div class="note" aria-live="polite">
            {leaving && <p>{leaving}</p>}
            {cannotWin(setup) ? (
              <>
                <p>{t("play.new.black_loses")}</p>
                <Button kind="small" onClick={() => field("color").onChange("white")}>
                  {t("play.new.take_white")}
                </Button>
              </>
            ) : (
              <p class="muted">{noteOn(setup)}</p>
            )}
          </div>
          {!isPlayingOn && <Button onClick={closeAnd(inviteFriend)}>{t("together.invite")}</Button>}
          <Button kind="primary" submits>
            {t("play.new.start")}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

/** Who the chosen opponent is. */
function About({ level, ladder }: { level: string | null; ladder: LadderView | null }) {
  const rung = ladder?.opponents.find((each) => each.level === level);
  return (
    <div class="about" aria-live="polite">
      <p>
        <strong>{level ? levelName(level) : t("play.friend")}</strong>
        {rung && <span class="muted">{t("ladder.rated", { rating: rung.rating })}</span>}
        {rung?.beaten && (
          <span class="tag" data-tone="best">
            {t("ladder.beaten")}
          </span>
        )}
        {level === ladder?.suggested && (
          <span class="tag" data-tone="mistake">
            {t("ladder.suggested")}
          </span>
        )}
      </p>
      <p class="muted">{styleOf(level)}</p>
    </div>
  );
}

function styleOf(level: string | null) {
  if (!level) return t("play.about_friend");
  return t(isBot(level) ? "play.about_bot" : `opponents.style.${level}`);
}

function levelsOf({ size, rules }: Choices) {
  return status.value.levels[rules][size];
}

/** Return the game that is on offer and nearest to a wish. */
function granted(wish: Choices, { opponents }: LadderView): Choices {
  const handicap = wish.rules === "othello" ? wish.handicap : 0;
  const balanced = wish.balanced && isUsual(wish) && !handicap;
  const offered = isUsual(wish) ? opponents.map(({ level }) => level) : levelsOf(wish);
  if (!wish.level || isBot(wish.level) || offered.includes(wish.level))
    return { ...wish, handicap, balanced };
  // Perfect is not on the ladder, and stands above it.
  const rating = opponents.find(({ level }) => level === wish.level)?.rating ?? 10_000;
  const [nearest] = opponents
    .filter(({ level }) => offered.includes(level))
    .sort((one, other) => Math.abs(one.rating - rating) - Math.abs(other.rating - rating));
  return { ...wish, handicap, balanced, level: nearest.level };
}

function cannotWin({ level, color, handicap, start }: Choices) {
  return level === "perfect" && color === "black" && !handicap && !start;
}

function noteOn({ start, handicap, color, rules, balanced }: Choices) {
  if (start) return t("play.new.about_playing_on");
  if (handicap) return t(`play.new.about_handicap.${color}`, { count: handicap });
  if (rules === "reversi") return t("play.new.about_reversi");
  return balanced && t("play.new.about_balanced");
}
