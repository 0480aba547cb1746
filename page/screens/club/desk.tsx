/** The organiser's desk for one event, whether it is on real boards or in a room. */

import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../../shell/api";
import { saveFile } from "../../shell/files";
import { href } from "../../shell/router";
import type { EventView } from "../../shell/routes";
import { t } from "../../shell/words";
import { Button, Buttons } from "../../ui/buttons";
import { confirmed, isDialogOpen, openDialog } from "../../ui/dialog";
import { Entrants } from "./entrants";
import { DetailsDialog, FederationDialog } from "./event-dialogs";
import { ResultDialog } from "./result";
import { PUBLIC_PARTS, Tables, usePart } from "./tables";

export interface DeskProps {
  event: EventView;
  /** Show the event as a change has left it. */
  show: (event: EventView) => void;
}

export function Desk(props: DeskProps) {
  const { event, show } = props;
  const { id: event_id, rounds, over, size, room } = event;
  const [part, parts] = usePart(event, [...PUBLIC_PARTS, "players"]);
  const shown = useFocusKept(`${rounds.length} ${over} ${event.standings.length}`);
  const waiting = rounds.flat().filter(({ white, discs }) => white && discs === null).length;
  const number = rounds.length + 1;
  const [isPairing, setPairing] = useState(false);
  const download = (what: "standings" | "games") =>
    call(`GET /tournaments/{event_id}/${what}`, { event_id }).then(saveFile);

  async function pair() {
    setPairing(true); // On the site, the first pairing of a visit waits for a library to load.
    const paired = call("POST /tournaments/{event_id}/round", { event_id, number });
    await paired.then(show).finally(() => setPairing(false));
  }

  async function openPaperwork() {
    const paperwork = await call("GET /tournaments/{event_id}/federation", { event_id });
    openDialog(<FederationDialog {...{ event_id, paperwork }} />);
  }

  const isUnplayed = rounds
    .at(-1)
    ?.every((table) => !table.moves && (table.discs === null || table.forfeit));
  const unpairLabel = t("event.unpair", { round: rounds.length });

  async function unpair() {
    if (!(await confirmed(unpairLabel, t("event.unpair_text"), unpairLabel))) return;
    show(await call("POST /tournaments/{event_id}/unpair", { event_id, number: rounds.length }));
  }

  async function remove() {
    const title = t("event.delete_title", { name: event.name });
    if (!(await confirmed(title, t("event.delete_text"), t("event.delete")))) return;
    await call("DELETE /tournaments/{event_id}", { event_id });
    location.replace(href("events"));
  }

  const isBegun = rounds.length > 0;
  const hasMoves = rounds.flat().some((table) => table.moves);
  const edit = () => openDialog(<DetailsDialog {...props} />);
  const actions = [
    { label: t("event.print"), onClick: () => print() },
    { label: t("event.projector"), href: href("projector", { id: event_id }) },
    isBegun && { label: t("event.download_csv"), onClick: () => download("standings") },
    isBegun && size === 8 && { label: t("event.elo.title"), onClick: openPaperwork },
    hasMoves && { label: t("event.download_pgn"), onClick: () => download("games") },
    isUnplayed && { label: unpairLabel, onClick: unpair, kind: "quiet" },
    { label: t("event.details"), onClick: edit, kind: "quiet" },
    !room && { label: t("event.delete"), onClick: remove, kind: "quiet" },
  ];
  return (
    <>
      {!over && (
        <div class="next off-paper" aria-live="polite">
          {waiting ? (
            <p>{t("event.waiting", { count: waiting })}</p>
          ) : (
            <Button kind="primary" onClick={pair}>
              {isPairing ? t("event.pairing") : t("event.pair", { round: number })}
            </Button>
          )}
        </div>
      )}
      {parts}
      <div ref={shown}>
        {part === "players" ? (
          <Entrants {...props} />
        ) : (
          <Tables
            event={event}
            part={part}
            onTable={(table, round) =>
              openDialog(<ResultDialog {...props} {...{ table, round }} />)
            }
          />
        )}
      </div>
      <div class="actions off-paper">
        <Buttons of={actions} />
      </div>
    </>
  );
}

/** Return a ref for a box that takes the focus, if a new `stage` removes the control that had it. */
function useFocusKept(stage: string) {
  const box = useRef<HTMLDivElement>(null);
  const before = useRef(stage);
  const isCovered = isDialogOpen(); // A dialog that made the change has to close first.
  useEffect(() => {
    if (isCovered) return;
    const isLost = stage !== before.current && document.activeElement === document.body;
    before.current = stage;
    const first = box.current?.querySelector<HTMLElement>("button, [tabindex]");
    if (isLost) first?.focus({ preventScroll: true });
  }, [stage, isCovered]);
  return box;
}
