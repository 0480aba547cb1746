/** The board, the seats and the panel of a game. */

import { useState } from "preact/hooks";
import { preview } from "../../board/squares";
import { announce } from "../../shell/announce";
import { call } from "../../shell/api";
import { useKeys, useTask } from "../../shell/hooks";
import type { GameView } from "../../shell/routes";
import { isOn } from "../../shell/settings";
import { isBot, levelName, t } from "../../shell/words";
import { TurnButton } from "../../ui/board-view";
import { Button } from "../../ui/buttons";
import { Clocks, clockName } from "../../ui/clocks";
import { Dialog, openDialog } from "../../ui/dialog";
import { SettingSwitch } from "../../ui/fields";
import { GameWriter } from "../../ui/files/game-writer";
import { openGames, useGiven } from "../../ui/files/given";
import { crossed } from "../../ui/frames";
import { followLink } from "../../ui/games/friends";
import { isUsual, kindOf } from "../../ui/games/kinds";
import { Portrait } from "../../ui/games/ladder";
import { openNewGame } from "../../ui/games/new-game";
import { MoveList, useStepKeys } from "../../ui/move-list";
import { Seats } from "../../ui/seats";
import { revealBoard, Stage } from "../../ui/stage";
import { noteDone } from "../../ui/today";
import { useCountOff } from "./celebration";
import type { GameClient } from "./client";
import { FriendPanel } from "./friend";
import { Proof } from "./proof";
import { hasLastWord, speechOf, whereIn } from "./speech";
import { Tools } from "./tools";

export function Table({ client, refresh }: { client: GameClient; refresh: () => unknown }) {
  const { game, lookingAt, sending, remark, warning, focus, justEnded } = client.shown.value;
  const { frames, names, result, clock, level, color, friend } = game;
  const [turned, setTurned] = useState(false);
  const isNow = lookingAt === undefined;
  const at = lookingAt ?? frames.length - 1;
  const position = isNow ? game.position : frames[at].position;
  const isOwnTurn = isNow && game.can_move && !sending;
  const countOff = useCountOff(client.shown.value);
  const place = { frames, at, onChoose: lookAt };
  // Somebody who only watches has no colour, in a game that is not played here.
  const hasPlayed = justEnded && (color || game.origin === "here");
  useTask(() => void (hasPlayed && noteDone("game")), [hasPlayed]);
  useStepKeys(place);
  useKeys({ n: newGame });
  useGiven(
    (given) => (typeof given === "string" && followLink(given)) || openGames(client.open, given),
  );
  useTask(() => (justEnded || focus?.on === "board") && revealBoard(), [focus, justEnded]);

  function lookAt(index: number) {
    client.update({ lookingAt: index < frames.length - 1 ? index : undefined, remark: undefined });
    announce(whereIn(game, index));
  }

  function choose(square: string, typed: boolean) {
    if (!isNow) lookAt(frames.length - 1);
    // A click was aimed at the earlier board, and so cannot be taken for a move on this one.
    if (!isNow && !(typed && game.can_move)) return client.say({ text: t("play.not_played") });
    client.move(square);
    return Boolean(sending) || square in game.position.moves;
  }

  function newGame() {
    const { seed, origin, start, moves, ...like } = game.setup;
    const isClimbing = isUsual(like) && (level ? !isBot(level) : game.origin !== "here");
    const { size, rules } = game.position;
    return openNewGame(
      { ...like, size, rules, level: isClimbing ? undefined : level },
      client.begin,
      game,
    );
  }

  async function exportGame() {
    await client.settled;
    const { id, frames } = client.game;
    const played = lookingAt ?? frames.length - 1;
    async function write(format: string, signal: AbortSignal) {
      const asked = { game_id: id, format, played };
      const [file, { notes }] = await Promise.all([
        call("GET /games/{game_id}/file", asked, signal),
        call("GET /games/{game_id}/left-out", asked, signal),
      ]);
      return { file, notes };
    }
    openDialog(
      <Dialog title={t("open.export.title")}>
        {!isNow && <p>{t("open.export.partial", { count: played })}</p>}
        <GameWriter write={write} />
      </Dialog>,
    );
  }

  function showBetter(index: number, better: string | null) {
    const played = frames[index + 1]?.move ?? "";
    const marks = crossed(played, t("play.mark.played"));
    if (better) marks[better] = { kind: "ring", label: t("play.mark.better") };
    lookAt(index);
    client.say({ text: better ? t("play.proof.better", { better, played }) : "", marks });
    revealBoard();
  }

  const warned = isNow && warning ? warning : undefined;
  const board = {
    position: sending && isNow ? preview(position, sending) : position,
    last: sending && isNow ? sending : frames[at].move,
    showMoves: isOwnTurn && isOn("show_moves"),
    // A square that is typed while a move is on its way waits its turn.
    readOnly: isNow && !game.can_move,
    marks: remark?.marks ?? warned?.marks ?? countOff?.marks,
    arrows: remark?.arrows ?? warned?.arrows,
    turned,
  };
  const face = level && { [color === "black" ? "white" : "black"]: <Portrait level={level} /> };
  const seats = (
    <>
      <Seats
        names={names}
        position={{ ...position, counts: countOff?.counts ?? position.counts }}
        active={result && isNow ? result.winner : position.turn}
        faces={face || undefined}
      />
      {clock && (!result || Object.values(clock.left).includes(0)) && (
        <Clocks clock={clock} names={names} onTimeUp={refresh} />
      )}
    </>
  );
  const opening = frames.slice(0, at + 1).findLast((frame) => frame.opening)?.opening;

  return (
    <Stage
      {...speechOf(client)}
      class={`play ${result && isNow ? "result" : ""} ${countOff ? "celebrating" : ""} ${friend?.open_seat ? "unbegun" : ""}`}
      title={<Title game={game} />}
      aside={
        <Button kind="small" onClick={newGame}>
          {t("play.new.title")}
        </Button>
      }
      board={board}
      onSquare={choose}
      seats={seats}
      focus={focus}
      spoken="" // The client narrates each change, with its flips.
    >
      {isNow && hasLastWord(game) && <p class="score muted small-print">{result?.detail}</p>}
      {friend && <FriendPanel client={client} friend={friend} />}
      <Tools client={client} />
      <div class="switches spread">
        {!result && <SettingSwitch name="show_moves" label={t("play.show_moves")} />}
        {hasProofs(game) && <SettingSwitch name="show_outcome" label={t("play.show_outcome")} />}
      </div>
      {hasProofs(game) && <Proof game={game} played={at} onShow={showBetter} />}
      <p class="opening muted small-print">{opening}</p>
      <MoveList {...place} />
      <div class="files spread">
        <Button kind="quiet small" onClick={() => openGames(client.open)}>
          {t("open.title")}
        </Button>
        <TurnButton turned={turned} onTurn={setTurned} />
        <Button kind="quiet small" onClick={exportGame}>
          {t("play.export")}
        </Button>
      </div>
    </Stage>
  );
}

function hasProofs({ position, friend }: GameView) {
  return position.size < 8 && !friend;
}

function Title({ game }: { game: GameView }) {
  const { level, rated, origin, clock, friend, position } = game;
  const people = origin === "here" ? t("play.two_players") : t("play.unrecorded");
  const against =
    level && t(rated ? "play.against" : "play.against_unrated", { name: levelName(level) });
  const about = friend ? clock && clockName(clock.control) : (against ?? people);
  return (
    <>
      {kindOf(position)}
      {about && <span class="muted"> · {about}</span>}
    </>
  );
}
