/** What is said beside the board, and the buttons that go with it. */

import type { ComponentChildren } from "preact";
import { href } from "../../shell/router";
import type { GameView, ResultView } from "../../shell/routes";
import { useView } from "../../shell/views";
import { levelName, sentences, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { reviewHref } from "../../ui/games/kinds";
import { Climb } from "../../ui/games/ladder";
import { PlayOnButton } from "../../ui/links";
import type { Words } from "../../ui/stage";
import type { GameClient } from "./client";
import { FriendActions, wordsOfFriend, wordsOfOffer } from "./friend";
import { guidance, opponentsLine, whoseTurn } from "./narration";

type Speech = Words & { actions?: ComponentChildren };

export function speechOf(client: GameClient): Speech {
  const { game, lookingAt, remark, warning } = client.shown.value;
  if (lookingAt !== undefined) {
    const back = () => client.update({ lookingAt: undefined, remark: undefined });
    const actions = (
      <>
        <Button kind="small" onClick={back}>
          {t("play.back")}
        </Button>
        <PlayOn client={client} at={lookingAt} />
      </>
    );
    return { lead: whereIn(game, lookingAt), text: remark?.text, actions };
  }
  if (warning) {
    const actions = (
      <>
        <Button kind="primary small" onClick={client.undo}>
          {t("play.warning.take_back")}
        </Button>
        <Button kind="small" onClick={warning.playOn}>
          {t("play.warning.play_on")}
        </Button>
      </>
    );
    return { lead: t("play.warning.title"), text: warning.text, actions };
  }
  const ofFile = game.origin === "file" && (
    <>
      <Review game={game} kind="small" />
      <PlayOn client={client} at={game.frames.length - 1} />
    </>
  );
  const ofFriend = game.friend && <FriendActions client={client} friend={game.friend} />;
  // An offer that awaits an answer comes before all else, since its buttons are shown.
  const offer = wordsOfOffer(game);
  const pressing = game.friend?.offer?.fate === "open" ? offer : (remark?.text ?? offer);
  if (game.result) {
    return {
      lead: game.result.headline,
      text: pressing,
      tone: game.result.winner === game.color ? "best" : null,
      more: <Outcome key={game.id} game={game} result={game.result} />,
      actions: ofFile || (
        <>
          {ofFriend}
          {ofFriend ? (
            <Review game={game} kind="small" />
          ) : (
            <Onward client={client} result={game.result} />
          )}
        </>
      ),
    };
  }
  if (remark?.retry) {
    const actions = (
      <Button kind="primary small" onClick={remark.retry}>
        {t("shell.try_again")}
      </Button>
    );
    return { more: <p class="failure">{remark.text}</p>, actions };
  }
  const text = pressing ?? (sentences(game.notice, wordsOfFriend(game)) || guidance(game));
  const more = remark?.motif ? (
    <a class="small-print" href={href("learn", { lesson: remark.motif })}>
      {t("play.lesson", { motif: t(`motif.${remark.motif}`) })}
    </a>
  ) : (
    !text && <Quote game={game} />
  );
  const tone = (game.notice && !pressing) || game.friend?.offer?.fate === "open" ? "notice" : null;
  return { lead: whoseTurn(game), text, tone, more, actions: ofFile || ofFriend };
}

/** Whether the opponent's words and the ladder take the score's place. The seats have the count. */
export function hasLastWord({ level, position, result }: GameView) {
  return Boolean(level && result && position.over);
}

export function whereIn({ frames }: GameView, at: number) {
  const { move } = frames[at];
  return move ? t("play.after_move", { number: at, move }) : t("play.at_start");
}

function Quote({ game }: { game: GameView }) {
  const line = opponentsLine(game);
  return line ? <p class="quote">{t("play.quote", { line })}</p> : null;
}

/** The opponent's last word, the rung that a win ticks, and the rating. */
function Outcome({ game, result }: { game: GameView; result: ResultView }) {
  const { level } = game;
  const { rating, winner, detail, next_opponent } = result;
  const isRated = rating?.value != null;
  const hasClimbed = isRated && winner === game.color;
  // The row has its place before it has its rungs, so that the buttons stay put.
  const rungs = useView("GET /ladder", hasClimbed ? {} : null).view?.opponents ?? [];
  return (
    <>
      <Quote game={game} />
      {level && hasClimbed && <Climb opponents={rungs} level={level} next={next_opponent} />}
      {!hasLastWord(game) && <p class="detail">{detail}</p>}
      {game.friend?.link && <p class="detail">{t("together.link.send_result")}</p>}
      {rating && (
        <p
          class={`rating-change ${isRated ? "" : "muted"}`}
          data-tone={(rating.change ?? 0) > 0 ? "best" : undefined}
        >
          {rating.text}
        </p>
      )}
    </>
  );
}

/** After a win the main button is the next opponent, and after a loss the review. */
function Onward({ client, result }: { client: GameClient; result: ResultView }) {
  const { game } = client.shown.value;
  const next = result.next_opponent;
  const hasWon = result.winner === game.color;
  const hasLost = game.color !== null && !hasWon && result.winner !== "draw";
  const buttons = {
    next: (kind: string) =>
      next && (
        <Button key="next" kind={kind} onClick={() => client.rematch(next)}>
          {t("play.try_level", { name: levelName(next) })}
        </Button>
      ),
    review: (kind: string) => <Review key="review" game={game} kind={kind} />,
    rematch: (kind: string) => (
      <Button key="rematch" kind={kind} onClick={() => client.rematch()}>
        {t("play.rematch")}
      </Button>
    ),
  };
  const main = hasWon && next ? "next" : hasLost && game.frames.length > 2 ? "review" : "rematch";
  const others = (["rematch", "review", "next"] as const).filter((name) => name !== main);
  return <>{[buttons[main]("primary"), ...others.map((name) => buttons[name]("small"))]}</>;
}

function Review({ game, kind }: { game: GameView; kind: string }) {
  const { frames, transcript, color, record_id } = game;
  if (!transcript) return null;
  return (
    <Button kind={kind} href={reviewHref(frames[0].position.board, transcript, color, record_id)}>
      {t("play.review")}
    </Button>
  );
}

/** Offers the position on the board as a start, except in the middle of one's own game. */
function PlayOn({ client, at }: { client: GameClient; at: number }) {
  const { frames, transcript, result, origin } = client.shown.value.game;
  if ((!result && origin !== "file") || frames[at].position.over) return null;
  const line = { start: frames[0].position.board, moves: transcript.slice(0, 2 * at) };
  return <PlayOnButton {...line} onStart={client.begin} />;
}
