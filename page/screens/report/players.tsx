/** A report's table of players, and a card for each. */

import { useRef } from "preact/hooks";
import { href } from "../../shell/router";
import type { PlayerReport, ReportView, SentGame, TurningPoint } from "../../shell/routes";
import { sentences, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Entry } from "../../ui/entry";
import { Head } from "../../ui/table";
import { figureOf, PhaseTiles } from "../../ui/trends";

interface Props {
  report: ReportView;
  games: readonly SentGame[];
  /** Make one player's games the reader's own, in place of any other's; or with null, nobody's. */
  onOwn: (name: string | null) => unknown;
}

export function Players(props: Props) {
  const { players } = props.report;
  const cards = useRef<(HTMLElement | null)[]>([]);
  const rated = players.some(({ skill }) => skill !== null);
  const columns = ["player", "results", ...(rated ? ["skill"] : []), "accuracy"];
  return (
    <>
      <section class="card stack results">
        <h2>{t("report.players")}</h2>
        <table class="tallies">
          <Head names={columns.map((name) => t(`report.column.${name}`))} />
          <tbody>
            {players.map((player, index) => (
              <tr key={player.name}>
                <th scope="row">
                  <button type="button" onClick={() => cards.current[index]?.focus()}>
                    {player.name}
                  </button>
                </th>
                <td>{`${player.wins}–${player.draws}–${player.losses}`}</td>
                {rated && <td>{figureOf(player, true)}</td>}
                <td>{figureOf(player, false)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p class="muted small-print">{t("report.about")}</p>
      </section>
      {players.map((player, index) => (
        <section
          key={player.name}
          class="card stack player"
          tabindex={-1}
          ref={(card) => {
            cards.current[index] = card;
          }}
        >
          <Player player={player} {...props} />
        </section>
      ))}
    </>
  );
}

function Player({ player, report, games, onOwn }: Props & { player: PlayerReport }) {
  const { name, named, phases, habits, turning_points: points } = player;
  const isOwn = report.own.includes(name);
  function addressOf({ game, side, number }: TurningPoint) {
    const { start, moves, tags } = games[game - 1];
    const given = String(report.given[game - 1] || "");
    return href("review", {
      start,
      moves,
      side,
      at: `${number}`,
      given,
      black: tags.black,
      white: tags.white,
    });
  }
  return (
    <>
      <h2>{name}</h2>
      <PhaseTiles levels={{ overall: player, ...phases }} />
      <h3>{t("report.missed")}</h3>
      {habits.length === 0 && <p class="muted">{t("report.no_habits")}</p>}
      <ul class="entries">
        {habits.map(({ motif, mistakes: count }) => (
          <Entry
            key={motif}
            href={href("learn", { lesson: motif })}
            title={t("report.habit", { motif: t(`motif.${motif}`), count })}
          />
        ))}
      </ul>
      {points.length > 0 && <h3>{t("report.turning_points")}</h3>}
      <ul class="entries">
        {points.map((point) => {
          const { game, opponent, number, before, after, reason } = point;
          const title = t("report.point_link", { game, opponent, number });
          const about = sentences(t("report.point_chances", { before, after }), reason);
          return <Entry key={game} href={addressOf(point)} title={title} about={about} />;
        })}
      </ul>
      {named && (
        <div class="actions">
          {isOwn && (
            <p>
              {t("report.own")} <a href={href("record")}>{t("report.see_record")}</a>
            </p>
          )}
          <Button kind="small" onClick={() => onOwn(isOwn ? null : name)}>
            {isOwn ? t("report.not_me") : t(report.own.length ? "report.me_instead" : "report.me")}
          </Button>
        </div>
      )}
    </>
  );
}
