/** The organiser's events, or with an id the desk of one. */

import { goTo, href, type ScreenProps } from "../../shell/router";
import type { ListedEvent } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { labels, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { openDialog } from "../../ui/dialog";
import { Entry } from "../../ui/entry";
import { Pending } from "../../ui/pending";
import { Desk } from "./desk";
import { NewEventDialog } from "./event-dialogs";
import { dayOf, EventHeading, useEventView } from "./tables";

export default function Events({ params }: ScreenProps) {
  const id = params.get("id");
  return id ? <OneEvent id={id} /> : <AllEvents />;
}

function AllEvents() {
  const list = useLiveView("GET /tournaments", {});
  if (!list.view) return <Pending of={list} />;
  const { events } = list.view;
  const begin = () =>
    openDialog(<NewEventDialog onBegun={({ id }) => goTo(href("events", { id }))} />);
  return (
    <div class="sheet club">
      <h1>{t("event.title")}</h1>
      <section class="card stack">
        <p>{t("event.about_desk")}</p>
        <div class="actions">
          <Button kind="primary" onClick={begin}>
            {t("event.new")}
          </Button>
          <Button href={href("together")}>{t("together.rooms")}</Button>
        </div>
      </section>
      {events.length > 0 && (
        <section class="card stack">
          <h2>{t("event.yours")}</h2>
          <ul class="entries">
            {events.map((event) => (
              <Entry
                key={event.id}
                href={href("events", { id: event.id })}
                title={event.name}
                about={describe(event)}
              />
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}

function describe({ day, players: count, round, winners: names }: ListedEvent) {
  const state = names.length
    ? t("event.won_by", { names })
    : round > 0 && t("event.round", { round });
  return labels(dayOf(day), t("event.players", { count }), state);
}

function OneEvent({ id }: { id: string }) {
  const live = useEventView(id);
  if (!live.view) return <Pending of={live} />;
  const { room } = live.view;
  return (
    <div class="sheet club">
      <header>
        <EventHeading event={live.view} level="h1" />
        <a class="off-paper" href={room ? href("room", { id: room }) : href("events")}>
          {t(room ? "together.back_to_room" : "event.all")}
        </a>
      </header>
      <section class="card stack">
        <Desk event={live.view} show={live.show} />
      </section>
    </div>
  );
}
