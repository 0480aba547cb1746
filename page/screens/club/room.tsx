/** A club room, for its owner and its members. */

import { call } from "../../shell/api";
import { saveFile } from "../../shell/files";
import { useTask } from "../../shell/hooks";
import { href, type ScreenProps } from "../../shell/router";
import type { EventView, RoomView } from "../../shell/routes";
import { useView } from "../../shell/views";
import { labels, t } from "../../shell/words";
import { Button, Buttons } from "../../ui/buttons";
import { clockName } from "../../ui/clocks";
import { confirmed, openDialog } from "../../ui/dialog";
import { kindOf } from "../../ui/games/kinds";
import { followRoom, useRoom } from "../../ui/games/rooms";
import { LinkCard } from "../../ui/link-card";
import { NameForm } from "../../ui/name-form";
import { Pending } from "../../ui/pending";
import { Desk } from "./desk";
import { NewEventDialog } from "./event-dialogs";
import { Members, type RoomProps } from "./members";
import { PuzzlesDialog } from "./puzzles-dialog";
import { EventHeading, Tables, usePart } from "./tables";

export default function Room({ params }: ScreenProps) {
  const live = useRoom(params.get("id") ?? "none");
  const { view: room, show, refresh } = live;
  const isInside = Boolean(room?.you || room?.owner);
  useTask(() => room && isInside && followRoom(room.id), [isInside]);
  if (!room) return <Pending of={live} />;
  const { id, owner, you, game, event, puzzles, table } = room;
  const ownName = room.members.find((member) => member.number === you)?.name;
  return (
    <div class="sheet club">
      <header class="off-paper">
        <h1>
          <bdi>{room.name}</bdi>
        </h1>
        <p class="muted">{labels(kindOf(room), room.clock && clockName(room.clock))}</p>
      </header>
      {table && <p class="card calling off-paper">{table}</p>}
      {(game || puzzles) && (
        <div class="actions off-paper">
          {game && (
            <Button kind="primary" href={href("game", { id: game })}>
              {t("room.your_game")}
            </Button>
          )}
          {puzzles && (
            <Button kind={game ? "" : "primary"} href={href("puzzles", { id })}>
              {owner
                ? t("room.puzzle.who")
                : t("room.puzzle.go", { solved: puzzles.solved, count: puzzles.count })}
            </Button>
          )}
        </div>
      )}
      {owner && <Controls room={room} refresh={refresh} />}
      {owner && <Invitation room={room} />}
      {!isInside && <Joining room={room} show={show} />}
      {event && (
        <section class="card stack">
          <EventHeading event={event} level="h2" />
          {owner ? (
            <Desk event={event} show={(event) => show({ ...room, event })} />
          ) : (
            <Followed event={event} you={ownName} />
          )}
        </section>
      )}
      {isInside && <Members room={room} show={show} />}
      {owner && !you && (
        <details class="card off-paper">
          <summary>{t("room.play_too")}</summary>
          <JoinForm room={room} show={show} />
        </details>
      )}
    </div>
  );
}

function Followed({ event, you }: { event: EventView; you?: string }) {
  const [part, parts] = usePart(event);
  return (
    <>
      {parts}
      <Tables {...{ event, part, you }} />
    </>
  );
}

function JoinForm({ room, show }: RoomProps) {
  const join = (name: string) =>
    call("POST /rooms/{room_id}/join", { room_id: room.id, name }).then(show);
  return <NameForm label={t("room.own_name")} action={t("together.join")} onName={join} />;
}

function Joining(props: RoomProps) {
  const { removed, claims } = props.room;
  return (
    <section class="card stack">
      {removed ? <p>{t("room.removed")}</p> : <JoinForm {...props} />}
      <p role="status">{claims.map(({ name, code }) => t("room.seat.asked", { name, code }))}</p>
    </section>
  );
}

function Invitation({ room: { id, event, puzzles } }: { room: RoomView }) {
  const together = useView("GET /together", {}).view;
  return (
    <details class="card invitation off-paper" open={!event && !puzzles}>
      <summary>{t("room.invite")}</summary>
      {together && (
        <LinkCard label={t("room.link")} hash={href("room", { id })} network={together.network} />
      )}
    </details>
  );
}

function Controls({ room, refresh }: { room: RoomView; refresh: () => Promise<void> }) {
  const key = { room_id: room.id };
  const begin = () => openDialog(<NewEventDialog room={room} onBegun={refresh} />);
  const send = () => openDialog(<PuzzlesDialog {...key} />);
  const download = () => call("GET /rooms/{room_id}/games", key).then(saveFile);
  async function putAway() {
    const [title, text] = [t("room.put_away_title"), t("room.put_away_text")];
    if (!room.event?.over && !(await confirmed(title, text, t("room.put_away")))) return;
    await call("DELETE /rooms/{room_id}/tournament", key).then(refresh);
  }
  async function close() {
    if (!(await confirmed(t("room.close_title"), t("room.close_text"), t("room.close")))) return;
    followRoom(null);
    await call("DELETE /rooms/{room_id}", key);
    location.replace(href("together"));
  }
  const actions = [
    room.event
      ? { label: t("room.put_away"), onClick: putAway }
      : { label: t("room.run_tournament"), onClick: begin },
    { label: t("room.puzzle.new"), onClick: send },
    { label: t("room.boards"), href: href("boards", { id: room.id }) },
    { label: t("room.download_games"), onClick: download },
    { label: t("room.close"), onClick: close, kind: "quiet" },
  ];
  return (
    <div class="actions off-paper">
      <Buttons of={actions} />
    </div>
  );
}
