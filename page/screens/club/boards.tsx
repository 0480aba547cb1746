/** All of a room's boards at once, for a projector. */

import { COLORS } from "../../board/squares";
import { href, type ScreenProps } from "../../shell/router";
import type { BoardView as Game } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { t } from "../../shell/words";
import { BoardView, Disc } from "../../ui/board-view";
import { Clocks } from "../../ui/clocks";
import { useRoom } from "../../ui/games/rooms";
import { Pending } from "../../ui/pending";
import { Tables } from "./tables";
import "./projector.css";

const WIDTH_TO_HEIGHT = 1.8; // In tiles, which are taller than wide, on a screen that is wider.

export default function Boards({ params }: ScreenProps) {
  const room_id = params.get("id") ?? "none";
  const room = useRoom(room_id).view;
  const live = useLiveView("GET /rooms/{room_id}/boards", { room_id }, { watched: true });
  if (!live.view || !room) return <Pending of={live} />;
  const games = Object.values(live.view.boards);
  const tables = room.event?.rounds.at(-1)?.map((table) => table.game) ?? [];
  const down = Math.max(1, Math.round(Math.sqrt(games.length / WIDTH_TO_HEIGHT)));
  const across = Math.ceil(games.length / down);
  return (
    <div class="sheet club projector">
      <header>
        <h1>
          <bdi>{room.name}</bdi>
        </h1>
        <a href={href("room", { id: room_id })}>{t("together.back_to_room")}</a>
      </header>
      {games.length ? (
        <div class="wall" style={{ "--across": across, "--down": down }}>
          {games.map((game) => (
            <Tile key={game.id} {...{ game, live }} table={tables.indexOf(game.id) + 1} />
          ))}
        </div>
      ) : (
        <p class="muted">{t("room.no_boards")}</p>
      )}
      {room.event && (
        <div class="large" style={{ "--rows": room.event.standings.length }}>
          <Tables event={room.event} part="standings" />
        </div>
      )}
    </div>
  );
}

function Tile(props: { game: Game; table: number; live: { refresh: () => unknown } }) {
  const { id, names, position, last, clock, result } = props.game;
  return (
    <div class="tile">
      <div class="frame">
        <BoardView state={{ position, last, readOnly: true }} silent />
        {props.table > 0 && <span class="tag">{props.table}</span>}
      </div>
      <a href={href("game", { id })}>
        {COLORS.map((color) => (
          <span key={color}>
            <Disc color={color} />
            <bdi>{names[color]}</bdi>
            {result && [color, "draw"].includes(result.winner) && (
              <span class="tag">{t(result.winner === "draw" ? "game.draw" : "room.won")}</span>
            )}
            <b>{position.counts[color]}</b>
          </span>
        ))}
      </a>
      {clock && !result && <Clocks clock={clock} names={names} onTimeUp={props.live.refresh} />}
    </div>
  );
}
