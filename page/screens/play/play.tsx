/** A game: the open one, or the one that the address names. */

import { useMemo } from "preact/hooks";
import { server } from "../../shell/api";
import { useEvent, useTask } from "../../shell/hooks";
import { goTo, type ScreenProps } from "../../shell/router";
import type { GameView } from "../../shell/routes";
import { useLiveView, type Viewing } from "../../shell/views";
import { useReminderOfFriends } from "../../ui/games/friends";
import { gameHref } from "../../ui/games/kinds";
import { Pending } from "../../ui/pending";
import { GameClient } from "./client";
import { Table } from "./table";
import "./play.css";

export default function Play({ params }: ScreenProps) {
  const game_id = params.get("id");
  const open = useLiveView("GET /games/current", game_id ? null : {});
  const named = useLiveView("GET /games/{game_id}", game_id ? { game_id } : null, {
    watched: true,
  });
  useReminderOfFriends(!game_id);
  const live = game_id ? named : open;
  return live.view ? <Game live={live} game={live.view} id={game_id} /> : <Pending of={live} />;
}

function Game({ live, game, id }: { live: Viewing<GameView>; game: GameView; id: string | null }) {
  function onAnswer(next: GameView) {
    const belongsHere = id ? next.id === id : !next.friend;
    if (belongsHere) live.show(next);
    else goTo(gameHref(next));
  }
  const client = useMemo(() => new GameClient(game, onAnswer), []);
  useTask((signal) => client.start(signal), []);
  useTask(() => client.hear(game), [game]);
  useEvent(server, "back", () => client.reconnected());
  return <Table client={client} refresh={live.refresh} />;
}
