/** The guided review: the story of a game, then each moment that mattered, then what to do next. */

import { useState } from "preact/hooks";
import { COLORS } from "../../board/squares";
import { call } from "../../shell/api";
import { useAttempt, useTask } from "../../shell/hooks";
import { href, keepAddress, type ScreenProps } from "../../shell/router";
import type { Color, Frame } from "../../shell/routes";
import { waiting } from "../../shell/status";
import { useView } from "../../shell/views";
import { facts, sentences, sideName, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { placeIn } from "../../ui/frames";
import { openNewGame } from "../../ui/games/new-game";
import { Failure, Pending } from "../../ui/pending";
import { type Reviewed, reviewWhole } from "../../ui/reviewing";
import { Stage } from "../../ui/stage";
import { Trial } from "../../ui/trial";
import { About } from "./about";
import "./review.css";

export default function Review({ params }: ScreenProps) {
  const line = useView("POST /line", {
    start: params.get("start"),
    moves: params.get("moves") ?? "",
  });
  if (!line.view) return <Pending of={line} />;
  if (line.view.frames.length < 2) return <Failure text={t("review.no_moves")} />;
  return <Guide params={params} frames={line.view.frames} />;
}

function Guide({ params, frames }: ScreenProps & { frames: Frame[] }) {
  const length = frames.length - 1;
  const line = { start: params.get("start"), moves: frames.map(({ move }) => move).join("") };
  const given = placeIn(params, length, "given") ?? 0;
  const [review, setReview] = useState<Reviewed>();
  const [judged, setJudged] = useState(0);
  const [failure, askAgain] = useAttempt(async (signal) => {
    const game = { ...line, game_id: params.get("game"), given };
    setReview(
      await reviewWhole(game, signal, (soFar) => {
        setReview(undefined);
        setJudged(soFar.judgements.length);
      }),
    );
  }, []);
  const [chosen, choose] = useState(COLORS.find((color) => color === params.get("side")));
  /** The number of the move that is looked at; "end" after the last moment; null for the story. */
  const [at, setAt] = useState(params.get("at") === "end" ? "end" : placeIn(params, length));

  const side = review?.side ?? chosen ?? sideWithMostToLearn(review);
  const address = {
    ...Object.fromEntries(params),
    ...line,
    side,
    at: at === null ? null : `${at}`,
  };
  useTask(() => review && keepAddress(href("review", address)), [review, side, at]);

  const title = t("shell.view.review");
  const frame = frames[typeof at === "number" ? at : length];
  const board = { position: frame.position, last: frame.move, readOnly: true };
  const graph = (
    <Button
      kind="quiet small"
      href={href("analysis", {
        ...address,
        side: null,
        graph: "1",
        at: typeof at === "number" ? `${at}` : null,
      })}
    >
      {t("review.to_study")}
    </Button>
  );
  if (!review || failure) {
    return (
      <Stage
        class="review"
        title={title}
        board={board}
        lead={failure ? null : t("review.reviewing")}
        text={failure || waiting("")}
        more={<progress value={judged} max={length} aria-label={t("review.reviewing")} />}
        actions={
          failure && (
            <Button kind="primary" onClick={askAgain}>
              {t("shell.try_again")}
            </Button>
          )
        }
      />
    );
  }

  const [black, white] = COLORS.map((color) => params.get(color) ?? review.names[color]);
  const { stories, lessons } = review.summary;
  const moments = review.summary.moments.filter((moment) => moment.side === side);
  const goTo = (place: number) => setAt(moments[place] ? moments[place].index + 1 : "end");
  const place = moments.findIndex(({ index }) => index + 1 === at);
  if (place >= 0) {
    const { index, position, last, move, question, remarks } = moments[place];
    const asked = { ...line, index, side: review.side };
    return (
      <Trial
        class="review"
        title={t("review.moment", { number: place + 1, count: moments.length, move: index + 1 })}
        aside={graph}
        id={index}
        position={position}
        last={last}
        played={move}
        question={question}
        attempt={(move, _, signal) => call("POST /review/retry", { ...asked, move }, signal)}
        guided
        remark={sentences(...remarks)}
        exits={(finished, isMain) => (
          <Button kind={isMain ? "primary" : "quiet small"} onClick={() => goTo(place + 1)}>
            {finished ? t("review.next") : t("review.skip")}
          </Button>
        )}
      />
    );
  }

  const share = (
    <Button
      kind="quiet small"
      href={href("study", { ...address, side: null, at: null, share: "1" })}
    >
      {t("open.export.share_review")}
    </Button>
  );
  const stage = { class: "review", title, aside: graph, board };
  const motif = lessons[side];
  const onward = (kind: string) => (
    <>
      <Button kind={kind} onClick={() => openNewGame()}>
        {t("review.next_game")}
      </Button>
      <Button kind="small" href={href("set")}>
        {t("today.set.title")}
      </Button>
    </>
  );
  if (at === "end" && motif) {
    return (
      <Stage
        {...stage}
        lead={t("review.to_learn", { motif: t(`motif.${motif}`) })}
        text={t(`lessons.${motif}.about`)}
        actions={
          <>
            <Button kind="primary small" href={href("learn", { lesson: motif })}>
              {t("review.lesson")}
            </Button>
            <Button kind="small" href={href("practice", { motif })}>
              {t("review.puzzles")}
            </Button>
            {onward("small")}
          </>
        }
      >
        <div class="foot">
          <Button kind="quiet small" onClick={() => setAt(null)}>
            {t("review.from_the_start")}
          </Button>
          {share}
        </div>
      </Stage>
    );
  }
  const start = (
    <Button kind="primary" onClick={() => goTo(0)}>
      {t("review.see_moments", { count: moments.length })}
    </Button>
  );
  const hasNames = black !== sideName("black") || white !== sideName("white");
  const players = hasNames ? t("review.players", { black, white }) : null;
  // The story says "you", and nobody has yet said who that is.
  const reader = !review.side && t("review.as_side", { side: sideName(side) });
  return (
    <Stage
      {...stage}
      lead={facts(players, reader)}
      text={stories[side]}
      actions={moments.length && at !== "end" ? start : onward("primary")}
    >
      <About
        review={review}
        line={line}
        params={params}
        side={side}
        onSide={choose}
        onChange={askAgain}
      />
      <div class="foot">{share}</div>
    </Stage>
  );
}

function sideWithMostToLearn(review: Reviewed | undefined): Color {
  const sides = review?.summary.moments.map(({ side }) => side) ?? [];
  return 2 * sides.filter((side) => side === "white").length > sides.length ? "white" : "black";
}
