/** One table: its result in one press, and less usual changes under that. */

import { useRef, useState } from "preact/hooks";
import { call } from "../../shell/api";
import { stepFocus } from "../../shell/keys";
import { tell } from "../../shell/notices";
import { href } from "../../shell/router";
import type { EventView, TableView } from "../../shell/routes";
import { t } from "../../shell/words";
import { Disc } from "../../ui/board-view";
import { Buttons } from "../../ui/buttons";
import { Dialog, openDialog, useClose } from "../../ui/dialog";
import { optionsOf, Select, TextField, useFields } from "../../ui/fields";
import { reviewHref } from "../../ui/games/kinds";
import type { DeskProps } from "./desk";
import { FormDialog, useRefusal } from "./forms";

const SCORES_IN_A_ROW = 8; // as in club.css

interface Props extends DeskProps {
  table: TableView;
  round: number;
}

function keyOf({ event, table }: Props) {
  return { event_id: event.id, black: table.black, white: table.white ?? "" };
}

export function ResultDialog(props: Props) {
  const { event, table, round, show } = props;
  const { names, discs, game, moves } = table;
  const close = useClose();
  const [attempt, refusal] = useRefusal();
  const change = (request: () => Promise<EventView>) => attempt(() => request().then(show));
  const enter = (discs: number | null, forfeit = false) =>
    change(() => call("POST /tournaments/{event_id}/result", { ...keyOf(props), discs, forfeit }));
  const move = () =>
    change(() =>
      call("POST /tournaments/{event_id}/table", { ...keyOf(props), on_screens: !game }),
    );
  const turnTo = (Next: typeof MovesDialog) => {
    close();
    openDialog(<Next {...props} />);
  };

  const squares = event.size ** 2;
  const half = squares / 2;
  const spoken = (own: number) =>
    t("game.score", { black: names[0], white: names[1], discs: `${own}–${squares - own}` });
  const score = (black: number, text: string | number, isTabStop = true) => (
    <button
      type="button"
      key={black}
      value={black}
      class={black === discs ? "button primary" : "button"}
      aria-label={black === half ? undefined : spoken(black)}
      aria-pressed={black === discs}
      tabIndex={isTabStop ? 0 : -1}
      onClick={() => enter(black)}
      onKeyDown={(event) => onKey(event, black < half ? "white" : "black")}
    >
      {text}
    </button>
  );
  const wins = Array.from({ length: half }, (_, index) => half + 1 + index);
  const typing = useRef({ color: "black", text: "" });
  /** Typing a player's discs goes to that score, even if they lost. */
  function onKey(event: KeyboardEvent & { currentTarget: HTMLElement }, color: string) {
    const { key, currentTarget } = event;
    const before = typing.current;
    if (key === "Enter" && Number.parseInt(before.text, 10) > squares)
      return event.preventDefault();
    if (!/^[-\d]$/.test(key)) {
      before.text = "";
      return;
    }
    // A third digit begins again, and the second half of "28-36" says nothing new.
    const text = (before.text + key).replace(/^\d\d(?=\d)/, "");
    typing.current = { color: before.text ? before.color : color, text };
    const own = Number.parseInt(text, 10);
    const black = typing.current.color === "black" ? own : squares - own;
    currentTarget.closest("dialog")?.querySelector<HTMLElement>(`[value="${black}"]`)?.focus();
  }
  const winner = (color: "black" | "white", name: string) => (
    <fieldset class="scores" onKeyDown={(event) => stepFocus(event, SCORES_IN_A_ROW)}>
      <legend>
        <Disc color={color} /> {t("event.wins_with", { name })}
      </legend>
      {wins.map((own, at) => score(color === "black" ? own : squares - own, own, at === 0))}
    </fieldset>
  );
  const number = event.rounds[round - 1].indexOf(table) + 1;
  const isPending = discs === null;
  const canMove = isPending && (game || table.may_use_screens);
  const canTakeBack = !isPending && !game && round === event.rounds.length;
  const actions = [
    game && { label: t("room.watch"), href: href("game", { id: game }) },
    moves && { label: t("event.review"), href: reviewHref(event.start, moves, null, "") },
    !game && { label: t("event.transcript"), onClick: () => turnTo(MovesDialog) },
    isPending && { label: t("event.change_pairing"), onClick: () => turnTo(PairingDialog) },
    canMove && { label: t(game ? "event.to_a_board" : "event.to_screens"), onClick: move },
    ...[0, squares].map(
      (black, side) =>
        isPending && {
          label: t("event.forfeits", { name: names[side] }),
          onClick: () => enter(black, true),
        },
    ),
    canTakeBack && { label: t("event.take_back"), onClick: () => enter(null) },
  ];
  return (
    <Dialog title={t("event.table", { round, table: number })} class="club result">
      {game && isPending && <p class="muted">{t("event.ends_the_game")}</p>}
      {winner("black", names[0])}
      {score(half, t("event.draw", { half }))}
      {winner("white", names[1])}
      <p class="keys muted small-print">{t("event.about_keys")}</p>
      {refusal}
      <div class="actions">
        <Buttons of={actions} />
      </div>
    </Dialog>
  );
}

function MovesDialog(props: Props) {
  const [text, setText] = useState(props.table.moves ?? "");
  async function attach() {
    const request = { ...keyOf(props), text };
    const { event, remark } = await call("POST /tournaments/{event_id}/moves", request);
    props.show(event);
    tell("transcript", remark);
  }
  const words = { title: t("event.transcript"), action: t("event.attach") };
  return (
    <FormDialog {...words} onSubmit={attach}>
      <TextField label={t("event.paste_moves")} rows={5} value={text} onChange={setText} />
    </FormDialog>
  );
}

function PairingDialog({ event, table, show }: Props) {
  const [{ black, white }, field] = useFields({ black: table.black, white: table.white ?? "" });
  const names = event.standings.filter((row) => !row.withdrawn).map((row) => row.name);
  const options = optionsOf(names.sort(new Intl.Collator().compare), String);
  const request = { event_id: event.id, black, white: white || null };
  const pair = () => call("POST /tournaments/{event_id}/pairing", request).then(show);
  const words = { title: t("event.change_pairing"), action: t("event.save") };
  const nobody = ["", t(`event.bye.${event.system}`)] as const;
  return (
    <FormDialog {...words} onSubmit={pair}>
      <Select label={t("common.black")} options={options} {...field("black")} />
      <Select label={t("common.white")} options={[nobody, ...options]} {...field("white")} />
      <p class="muted">{t("event.about_pairing")}</p>
    </FormDialog>
  );
}
