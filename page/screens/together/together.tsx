/** The player's games with friends, their rooms, and the form that opens a room. */

import { useState } from "preact/hooks";
import { call } from "../../shell/api";
import { goTo, href } from "../../shell/router";
import type { OwnGame } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { ClockChoice } from "../../ui/clocks";
import { Choice, Field, Form } from "../../ui/fields";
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
        <Links path="game" items={games.map((game) => ({ id: game.id, name: describe(game) }))} />
        {!network && <p class="muted">{t("together.link.about")}</p>}
        <div>
          <Button onClick={() => inviteFriend()}>{t("together.invite")}</Button>
        </div>
      </section>
      <section class="card stack">
        <h2>{t("together.rooms")}</h2>
        <p class="muted">{t("together.about_rooms")}</p>
        <Links path="room" items={rooms} />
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

function Links({ path, items }: { path: string; items: { id: string; name: string }[] }) {
  if (!items.length) return null;
  return (
    <ul class="stack">
      {items.map(({ id, name }) => (
        <li key={id}>
          <a href={href(path, { id })}>{name}</a>
        </li>
      ))}
    </ul>
  );
}

function RoomForm() {
  const [name, setName] = useState(t("room.title"));
  const [size, setSize] = useState(8);
  const [clock, setClock] = useState<string | null>(null);
  async function open() {
    const { id } = await call("POST /rooms", { name, size, clock });
    goTo(href("room", { id }));
  }
  return (
    <Form onSubmit={open}>
      <Field label={t("room.name")}>
        <input
          value={name}
          maxlength={40}
          required
          dir="auto"
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </Field>
      <Choice label={t("play.new.size")} options={SIZES} value={size} onChange={setSize} />
      <ClockChoice value={clock} onChange={setClock} />
      <div>
        <Button kind="primary" submits>
          {t("together.club")}
        </Button>
      </div>
    </Form>
  );
}
