/** The room that this browser is in. Its news reaches the player on whatever screen they are. */

import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { call } from "../../shell/api";
import { catchUp } from "../../shell/channel";
import { useNotice, useTask } from "../../shell/hooks";
import { setNotice } from "../../shell/notices";
import { href, visit } from "../../shell/router";
import type { ClaimView, RoomView } from "../../shell/routes";
import { withStorage } from "../../shell/storage";
import { useLiveView } from "../../shell/views";
import { t } from "../../shell/words";

const KEY = "outflank.room";
const followed = signal(withStorage(() => localStorage.getItem(KEY)));
/** The games that this page has been at, so that Back is not a trap. */
const visited = new Set<string | null>();

export function followRoom(id: string | null) {
  followed.value = id;
  withStorage(() => (id ? localStorage.setItem(KEY, id) : localStorage.removeItem(KEY)));
}

export function useRoom(room_id: string | null, brief = false) {
  return useLiveView("GET /rooms/{room_id}", room_id ? { room_id, brief } : null, {
    watched: true,
  });
}

export function answersToChallenge(room_id: string, member: number) {
  const answer = (how: "challenge" | "decline") => () =>
    call(`POST /rooms/{room_id}/${how}`, { room_id, member }).then(catchUp);
  return [
    { label: t("together.accept"), kind: "primary", onClick: answer("challenge") },
    { label: t("together.decline"), onClick: answer("decline") },
  ];
}

export function answersToClaim(room_id: string, { number: member, code }: ClaimView) {
  const answer = (accept: boolean) => () =>
    call("POST /rooms/{room_id}/seat", { room_id, member, code, accept }).then(catchUp);
  return [
    { label: t("room.seat.hand_over"), kind: "primary", onClick: answer(true) },
    { label: t("together.decline"), onClick: answer(false) },
  ];
}

/** It draws nothing itself: it gives notices, and takes a player to a game that has just begun. */
export function RoomNews() {
  const { view: room, error } = useRoom(followed.value, true);
  const { path, params } = visit.value;
  const [id, game] = [room?.id ?? "", room?.game ?? null];
  const isAt = (screen: string, what: string | null) =>
    path === screen && params.get("id") === what;
  const isInRoom = isAt("room", id);
  const goTo = (screen: string, id: string, label = "together.go_to_it") => [
    { label: t(label), kind: "primary", href: href(screen, { id }) },
  ];

  const [claim] = room?.owner ? room.claims : [];
  const [challenger] = room?.members ?? [];
  const puzzles = room?.owner ? null : room?.puzzles;
  const unsolved = puzzles && puzzles.solved < puzzles.count && !game && path !== "puzzles";
  const isOut = room && !room.you && !room.owner;
  const ended = error && !error.isTemporary ? error.message : isOut && whyOut(room);

  useNotice("room game", game && !isAt("game", game) && !isInRoom && t("room.game_waits"), () =>
    goTo("game", game ?? ""),
  );
  useNotice("room table", !isInRoom && room?.table, () => goTo("room", id, "room.go"));
  useNotice(
    "room challenge",
    challenger && t("room.challenges_you", { name: challenger.name }),
    () => answersToChallenge(id, challenger.number),
  );
  useNotice(
    "room claim",
    claim && t("room.seat.asks", { name: claim.name, code: claim.code }),
    () => answersToClaim(id, claim),
  );
  useNotice(
    `room puzzles ${puzzles?.id}`,
    unsolved && !isInRoom && t("room.puzzle.sent", { count: puzzles.count }),
    () => goTo("puzzles", id, "room.puzzle.solve"),
  );

  const before = useRef(room);
  useTask(() => {
    if (!ended) return;
    // A room that was closed before this page opened is no news.
    if (path !== "room" && (room || before.current)) setNotice("room", ended);
    followRoom(null);
  }, [ended]);

  // Somebody who opens another screen while their game goes on has the notice instead.
  useTask(() => {
    const last = before.current?.id === id ? before.current : undefined;
    before.current = room;
    const isNew = last && last.game !== game && path !== "boards" && path !== "projector";
    if (game && !visited.has(game) && (isNew || isInRoom))
      location.hash = href("game", { id: game });
    else if (last && last.puzzles?.id !== puzzles?.id && unsolved && isInRoom) {
      location.hash = href("puzzles", { id });
    }
    if (path === "game") visited.add(params.get("id"));
  }, [room, visit.value]);
  return null;
}

function whyOut({ removed }: RoomView) {
  return t(removed ? "room.removed" : "room.seat.moved");
}
