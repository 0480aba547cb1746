/** Beginning an event, changing its details, and the federation's paperwork. */

import { call } from "../../shell/api";
import { saveFile } from "../../shell/files";
import type { Entrant, EventView, Paperwork, RoomView } from "../../shell/routes";
import { status } from "../../shell/status";
import { levelName, t } from "../../shell/words";
import { Choice, optionsOf, Select, TextField, useFields } from "../../ui/fields";
import { SIZES } from "../../ui/games/kinds";
import { today } from "../../ui/today";
import type { DeskProps } from "./desk";
import { FormDialog } from "./forms";

const COUNTS = Array.from({ length: 15 }, (_, index) => String(index + 1));
const SYSTEMS: EventView["system"][] = ["swiss", "round_robin"];

function Rounds(props: { value: string; onChange: (rounds: string) => void; least?: number }) {
  const counts = props.least ? COUNTS.slice(props.least - 1) : ["", ...COUNTS];
  const options = optionsOf(counts, (count) => count || t("event.usual"));
  return <Select label={t("event.rounds")} options={options} {...props} />;
}

interface NewProps {
  room?: RoomView;
  onBegun: (event: EventView) => unknown;
}

export function NewEventDialog({ room, onBegun }: NewProps) {
  const [form, field] = useFields({
    name: room?.name ?? t("event.usual_name"),
    players: "",
    system: SYSTEMS[0],
    rounds: "",
    size: 8,
    on_screens: true,
    stand_in: "",
  });
  async function begin() {
    const day = today.value;
    const chosen = { rounds: Number(form.rounds) || null, stand_in: form.stand_in || null };
    await onBegun(await call("POST /tournaments", { ...form, ...chosen, day, room_id: room?.id }));
  }
  const systems = optionsOf(SYSTEMS, (name) => t(`event.${name}`));
  const places = optionsOf([true, false], (is) => t(is ? "event.on_screens" : "event.on_boards"));
  const levels = room ? ["", ...status.value.levels[room.rules][room.size]] : [];
  const standIns = optionsOf(levels, (level) =>
    level ? t("event.computer", { name: levelName(level) }) : t("event.has_bye"),
  );
  return (
    <FormDialog title={t("event.new")} action={t("event.begin")} onSubmit={begin}>
      <TextField label={t("event.name")} maxlength={40} {...field("name")} />
      {!room && <TextField label={t("event.names")} rows={5} {...field("players")} />}
      <Choice label={t("event.system")} options={systems} {...field("system")} />
      <p class="muted small-print">{t(`event.about.${form.system}`)}</p>
      {form.system === "swiss" && <Rounds {...field("rounds")} />}
      {room ? (
        <>
          <Choice label={t("event.played")} options={places} {...field("on_screens")} />
          <Select label={t("event.odd")} options={standIns} {...field("stand_in")} />
        </>
      ) : (
        <Choice label={t("play.new.size")} options={SIZES} {...field("size")} />
      )}
    </FormDialog>
  );
}

export function DetailsDialog({ event, show }: DeskProps) {
  const { id: event_id, name, day, length, rounds: played } = event;
  const [form, field] = useFields({ name, day, rounds: String(length) });
  const rounds = form.rounds === String(length) ? null : Number(form.rounds);
  const save = () =>
    call("POST /tournaments/{event_id}/details", { event_id, ...form, rounds }).then(show);
  return (
    <FormDialog title={t("event.details")} action={t("event.save")} onSubmit={save}>
      <TextField label={t("event.name")} maxlength={40} {...field("name")} />
      <TextField label={t("event.day")} type="date" {...field("day")} />
      {event.system === "swiss" && !event.over && (
        <Rounds {...field("rounds")} least={played.length || 1} />
      )}
    </FormDialog>
  );
}

export function FederationDialog({
  event_id,
  paperwork,
}: {
  event_id: string;
  paperwork: Paperwork;
}) {
  const [form, field] = useFields(paperwork);
  const { value: players, onChange: setPlayers } = field("players");
  const download = () =>
    call("POST /tournaments/{event_id}/federation", { event_id, ...form }).then(saveFile);
  const input = (player: Entrant, part: "number" | "country", length: number) => (
    <input
      aria-label={t("room.of_player", { action: t(`event.elo.${part}`), name: player.name })}
      placeholder={t(`event.elo.example.${part}`)}
      maxlength={length}
      value={player[part]}
      onInput={({ currentTarget: { value } }) =>
        setPlayers(players.map((each) => (each === player ? { ...each, [part]: value } : each)))
      }
    />
  );
  const words = { title: t("event.elo.title"), action: t("event.elo.download") };
  return (
    <FormDialog {...words} onSubmit={download}>
      <TextField label={t("event.elo.held_in")} maxlength={40} {...field("country")} />
      <TextField label={t("event.elo.sender")} maxlength={40} {...field("sender")} />
      <p class="muted small-print">{t("event.elo.about")}</p>
      {players.map((player) => (
        <div class="field entrant" key={player.name}>
          <bdi>{player.name}</bdi>
          {input(player, "number", 7)}
          {input(player, "country", 3)}
        </div>
      ))}
    </FormDialog>
  );
}
