/** An event for a whole hall to read: its text is as large as lets every row show. */

import { href, type ScreenProps } from "../../shell/router";
import type { EventView } from "../../shell/routes";
import { t } from "../../shell/words";
import { Pending } from "../../ui/pending";
import { EventHeading, Tables, useEventView, usePart } from "./tables";
import "./projector.css";

export default function Projector({ params }: ScreenProps) {
  const live = useEventView(params.get("id") ?? "none");
  return live.view ? <Projected event={live.view} /> : <Pending of={live} />;
}

function Projected({ event }: { event: EventView }) {
  const [part, parts] = usePart(event);
  const rows = (part === "pairings" ? event.rounds.at(-1) : event.standings)?.length ?? 0;
  return (
    <div class="sheet club projector">
      <header>
        <EventHeading event={event} level="h1" />
        {parts}
        <a class="off-paper" href={href("events", { id: event.id })}>
          {t("event.to_desk")}
        </a>
      </header>
      <div
        class="large"
        style={{ "--rows": rows, "--rounds": part === "crosstable" ? event.rounds.length : 0 }}
      >
        <Tables event={event} part={part} />
      </div>
    </div>
  );
}
