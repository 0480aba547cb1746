/** The player's games with friends, their rooms, and the form that opens a room. */

import { call } from "../../shell/api";
import { goTo, href } from "../../shell/router";
import type { OwnGame } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { ClockChoice } from "../../ui/clocks";
import { Entry } from "../../ui/entry";
import { Choice, Form, TextField, useFields } from "../../ui/fields";
import { inviteFriend } from "../../ui/games/friends";
import { SIZES } from "../../ui/games/kinds";
import { Pending } from "../../ui/pending";

export default function Together() {
  const together = useLiveView("GET /together", {});
  if (!together.view) return <Pending of={together} />;
  const { network, owner, games, rooms } = together.view;
  return (
    <div class="sheet">
      <h1>{t("together.title")}</h1>
      <section class="card stack">
        <h2>{t("together.your_games")}</h2>
        <ul class="entries">
          {games.map((game) => (
            <Entry key={game.id} href={href("game", { id: game.id })} title={describe(game)} />
          ))}
        </ul>
        {!network && <p class="muted">{t("together.link.about")}</p>}
        <Button onClick={() => inviteFriend()}>{t("together.invite")}</Button>
      </section>
      <section class="card stack">
        <h2>{t("together.rooms")}</h2>
        <p class="muted">{t("together.about_rooms")}</p>
        <ul class="entries">
          {rooms.map(({ id, name }) => (
            <Entry key={id} href={href("room", { id })} title={name} />
          ))}
        </ul>
        {network && owner ? (
          <RoomForm />
        ) : (
          <p>{t(network ? "room.ask_owner" : "room.needs_server")}</p>
        )}
      </section>
    </div>
  );
}

function describe({ against: name, to_move }: OwnGame) {
  if (!name) return t("together.unanswered");
  return to_move ? t("together.against_to_move", { name }) : t("together.against", { name });
}

function RoomForm() {
  const [form, field] = useFields({ name: t("room.title"), size: 8, clock: null as string | null });
  async function open() {
    const { id } = await call("POST /rooms", form);
    goTo(href("room", { id }));
  }
  return (
    <Form onSubmit={open}>
      <TextField label={t("room.name")} maxlength={40} required {...field("name")} />
      <Choice label={t("play.new.size")} options={SIZES} {...field("size")} />
      <ClockChoice {...field("clock")} />
      <Button kind="primary" submits>
        {t("together.club")}
      </Button>
    </Form>
  );
}
