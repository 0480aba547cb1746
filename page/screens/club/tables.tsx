/** An event's pairings, standings and crosstable: the same on a phone, a projector and paper. */

import { COLORS } from "../../board/squares";
import { useStateFor } from "../../shell/hooks";
import { href } from "../../shell/router";
import type { Cell, EventView, StandingView, TableView } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { labels, language, sideName, t } from "../../shell/words";
import { Disc } from "../../ui/board-view";
import { Choice, optionsOf, Select } from "../../ui/fields";
import { Head } from "../../ui/table";
import { dayName } from "../../ui/today";
import "./club.css";
import "./tables.css";
import "./paper.css";

interface Props {
  event: EventView;
  /** The name to pick out. */
  you?: string;
}

export type Part = "pairings" | "standings" | "crosstable" | "players";
export const PUBLIC_PARTS: Part[] = ["pairings", "standings", "crosstable"];

/** Return the part to show, and the control that chooses it. A new round or the end moves it on. */
export function usePart({ rounds, over }: EventView, parts = PUBLIC_PARTS) {
  const usual = over ? "standings" : rounds.length ? "pairings" : parts.at(3);
  const [part, setPart] = useStateFor<Part>(`${rounds.length} ${over}`, usual ?? "standings");
  const options = optionsOf(parts, (each) => t(`event.part.${each}`));
  const control = (
    <Choice label={t("event.show")} options={options} value={part} onChange={setPart} tabs />
  );
  return [part, control] as const;
}

export function dayOf(day: string) {
  return dayName(day, { dateStyle: "medium" });
}

export function EventHeading({ event, level: Heading }: Props & { level: "h1" | "h2" }) {
  const count = event.standings.length;
  return (
    <div>
      <Heading>
        <bdi>{event.name}</bdi>
      </Heading>
      <p class="muted">
        {labels(dayOf(event.day), t(`event.${event.system}`), t("event.players", { count }))}
      </p>
    </div>
  );
}

export function Tables({ part, ...props }: Props & { part: Part; onTable?: OnTable }) {
  if (part === "pairings") return <Pairings {...props} />;
  return <Standings {...props} withRounds={part === "crosstable"} />;
}

type OnTable = (table: TableView, round: number) => unknown;

function Pairings({ event, you, onTable }: Props & { onTable?: OnTable }) {
  const { rounds, length, standings } = event;
  const [round, setRound] = useStateFor(rounds.length, rounds.length);
  if (!round) return <p class="muted">{t("event.not_paired")}</p>;
  const tables = rounds[round - 1];
  const seated = new Set(tables.flatMap(({ black, white }) => [black, white]));
  const idle = standings.filter((row) => !row.withdrawn && !seated.has(row.name));
  const numbers = rounds.map((_, index) => String(index + 1));
  const [black, white] = COLORS.map((color) => (
    <span key={color}>
      <Disc color={color} /> {sideName(color)}
    </span>
  ));
  return (
    <div class="stack">
      <table class="pairings">
        <caption>{t("event.round_of", { round, length })}</caption>
        <Head names={[t("event.column.table"), black, t("event.column.result"), white]} />
        <tbody>
          {tables.map((table, index) => (
            <tr key={table.black} class={you && table.names.includes(you) ? "own" : ""}>
              <td>{table.white && index + 1}</td>
              <Name of={table.names[0]} />
              <td>
                {table.white ? (
                  <Score {...{ event, table }} onClick={onTable && (() => onTable(table, round))} />
                ) : (
                  t(`event.bye.${event.system}`)
                )}
              </td>
              {table.white ? <Name of={table.names[1]} /> : <td />}
            </tr>
          ))}
        </tbody>
      </table>
      {tables.some(({ forfeit }) => forfeit) && (
        <p class="muted small-print">{t("event.about_forfeit")}</p>
      )}
      {idle.length > 0 && (
        <p class="muted">{t("event.not_playing", { names: idle.map((row) => row.name) })}</p>
      )}
      {rounds.length > 1 && (
        <div class="rounds off-paper">
          <Select
            label={t("event.other_rounds")}
            options={optionsOf(numbers, (each) => t("event.round", { round: each }))}
            value={String(round)}
            onChange={(each) => setRound(Number(each))}
          />
        </div>
      )}
    </div>
  );
}

function Name({ of, note }: { of: string; note?: string | false }) {
  return (
    <th scope="row">
      <bdi>{of}</bdi> {note && <span class="tag">{note}</span>}
    </th>
  );
}

function Score({ event, table, onClick }: Props & { table: TableView; onClick?: () => unknown }) {
  const { discs, game, forfeit, names } = table;
  const score = discs !== null && `${discs}–${event.size ** 2 - discs}${forfeit ? "*" : ""}`;
  const state = t(game ? "room.state.playing" : onClick ? "event.enter" : "event.on_a_board");
  const words = score || <span class="off-paper">{state}</span>;
  if (!onClick) return game ? <a href={href("game", { id: game })}>{words}</a> : words;
  const kind = score || game ? "button small" : "button small primary";
  const label = t("event.result_of", { result: score || state, black: names[0], white: names[1] });
  return (
    <button type="button" class={kind} aria-label={label} onClick={onClick}>
      {words}
    </button>
  );
}

function Standings({ event, you, withRounds }: Props & { withRounds: boolean }) {
  const { standings, rounds, over } = event;
  const figures = ["points", "tie_break", "discs"] as const;
  const title = t(withRounds ? "event.part.crosstable" : `event.${over ? "final" : "standings"}`);
  const shown = withRounds ? rounds : [];
  // Its opponents are named by their rows, so the crosstable numbers those, and not places.
  const numberOf = (row: StandingView, index: number) => (withRounds ? index + 1 : row.place);
  const isFinished = rounds.at(-1)?.every((table) => !table.white || table.discs !== null);
  const after = t(isFinished ? "event.after_round" : "event.during_round", {
    round: rounds.length,
  });
  const columns = [
    t(withRounds ? "event.column.row" : "event.column.place"),
    t("event.column.name"),
    ...shown.map((_, index) => t("event.column.round", { round: index + 1 })),
    ...figures.map((name) => t(`event.column.${name}`)),
  ];
  return (
    <div class="stack">
      <section class="scrolls" tabindex={0} aria-label={title}>
        <table class={withRounds ? "standings crosstable" : "standings"}>
          <caption>{labels(title, rounds.length > 0 && !over && after)}</caption>
          <Head names={columns} />
          <tbody>
            {standings.map((row, index) => (
              <tr key={row.name} class={row.name === you ? "own" : ""}>
                <td>{numberOf(row, index)}</td>
                <Name of={row.name} note={row.withdrawn && t("event.state.withdrawn")} />
                {shown.map((_, round) => (
                  <td key={round}>
                    <Played cell={row.cells[round]} system={event.system} />
                  </td>
                ))}
                {figures.map((name) => (
                  <td key={name} class={name}>
                    {row[name].toLocaleString(language)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p class="muted small-print">
        {withRounds && t("event.about_crosstable")} {t("event.about_tie_break")}
      </p>
    </div>
  );
}

function Played({ cell, system }: { cell: Cell | null; system: EventView["system"] }) {
  if (!cell) return <>–</>;
  const { row, color, points, discs, forfeit } = cell;
  if (!color) return <>{t(`event.bye.${system}`)}</>;
  const sign = points === null ? "" : ["−", "=", "+"][2 * points];
  return (
    <>
      <b>{t(`event.cell.${color}`, { sign, row: row ?? t("event.cell.computer") })}</b>
      <small>{discs !== null && `${discs}${forfeit ? "*" : ""}`}</small>
    </>
  );
}

export function useEventView(event_id: string) {
  return useLiveView("GET /tournaments/{event_id}", { event_id }, { watched: true });
}
