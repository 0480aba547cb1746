/** An event's players: late arrivals, withdrawals, a round's rest, and a misspelt name. */

import { useRef, useState } from "preact/hooks";
import { call } from "../../shell/api";
import type { StandingView } from "../../shell/routes";
import { t } from "../../shell/words";
import { Button, Buttons } from "../../ui/buttons";
import { openDialog } from "../../ui/dialog";
import { Entry } from "../../ui/entry";
import { Choice, optionsOf, TextField, useFields } from "../../ui/fields";
import type { DeskProps } from "./desk";
import { FormDialog } from "./forms";

const PRESENCES = ["in", "sitting_out", "withdrawn"] as const;

function presenceOf({ withdrawn, sitting_out }: StandingView): (typeof PRESENCES)[number] {
  return withdrawn ? "withdrawn" : sitting_out ? "sitting_out" : "in";
}

export function Entrants(props: DeskProps) {
  const { standings, over } = props.event;
  const rows = [...standings].sort((one, other) => one.name.localeCompare(other.name));
  const add = () => openDialog(<AddDialog {...props} />);
  const change = (row: StandingView) => openDialog(<PlayerDialog {...props} row={row} />);
  return (
    <div class="stack">
      {!over && (
        <div class="off-paper">
          <Button onClick={add}>{t("event.add")}</Button>
        </div>
      )}
      <ul class="entries people">
        {rows.map((row) => (
          <Entry
            key={row.name}
            title={row.name}
            about={presenceOf(row) !== "in" && t(`event.state.${presenceOf(row)}`)}
          >
            <Buttons
              of={[{ label: t("event.change"), onClick: () => change(row), kind: "quiet" }]}
              whose={row.name}
            />
          </Entry>
        ))}
      </ul>
    </div>
  );
}

function AddDialog({ event, show }: DeskProps) {
  const [players, setPlayers] = useState("");
  const add = () =>
    call("POST /tournaments/{event_id}/players", { event_id: event.id, players }).then(show);
  return (
    <FormDialog title={t("event.add")} action={t("event.save")} onSubmit={add}>
      <TextField label={t("event.names")} rows={3} value={players} onChange={setPlayers} />
      {event.rounds.length > 0 && <p class="muted">{t("event.about_adding")}</p>}
    </FormDialog>
  );
}

function PlayerDialog(props: DeskProps & { row: StandingView }) {
  const { event, row, show } = props;
  const [{ to, presence }, field] = useFields({ to: row.name, presence: presenceOf(row) });
  const key = { event_id: event.id, name: row.name };
  const stored = useRef(presence); // The dialog stays open if the name is then refused.
  async function save() {
    if (presence !== stored.current) {
      show(await call("POST /tournaments/{event_id}/player", { ...key, presence }));
      stored.current = presence;
    }
    const isStruckOff = presence === "withdrawn" && !event.rounds.length;
    if (to === row.name || isStruckOff) return;
    show(await call("POST /tournaments/{event_id}/rename", { ...key, to }));
  }
  const options = optionsOf(PRESENCES, (each) => t(`event.presence.${each}`));
  return (
    <FormDialog title={row.name} action={t("event.save")} onSubmit={save}>
      {!event.over && (
        <Choice label={t("event.next_round")} options={options} {...field("presence")} />
      )}
      {presence === "withdrawn" && event.rounds.length > 0 && (
        <p class="muted">{t("event.about_withdrawing")}</p>
      )}
      <TextField label={t("event.column.name")} maxlength={40} {...field("to")} />
    </FormDialog>
  );
}
