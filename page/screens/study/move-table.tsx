/** The explorer's table: each move's share, results and value. */

import type { Color, ExploredMove } from "../../shell/routes";
import { labels, language, t } from "../../shell/words";
import { Head } from "../../ui/table";

const PERCENT = new Intl.NumberFormat(language, { style: "percent" });
const VALUE = new Intl.NumberFormat(language, {
  signDisplay: "exceptZero",
  minimumFractionDigits: 1,
});
const COLUMNS = ["move", "share", "games", "results", "value"];
const NARROWEST_LABELLED = 0.28; // of the bar

interface Props {
  moves: ExploredMove[];
  turn: Color;
  onPlay: (move: string) => unknown;
}

export function MoveTable({ moves, turn, onPlay }: Props) {
  if (!moves.length) return null;
  const total = moves.reduce((sum, { games }) => sum + games, 0);
  return (
    <table>
      <Head names={COLUMNS.map((name) => t(`explorer.column.${name}`))} />
      <tbody>
        {moves.map((each) => (
          <tr key={each.move} onClick={() => onPlay(each.move)}>
            <th scope="row">
              <MoveName {...each} />
            </th>
            <td>{each.games > 0 && shareOf(each.games / total)}</td>
            <td class="muted">{each.games.toLocaleString(language)}</td>
            <td>
              <ResultBar {...each} turn={turn} />
            </td>
            <td>{each.score !== null && VALUE.format(each.score).replace("-", "−")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function shareOf(share: number) {
  return share < 0.005 ? `<${PERCENT.format(0.01)}` : PERCENT.format(share);
}

function MoveName({ move, opening, prepared }: ExploredMove) {
  const inRepertoire = labels(...prepared.map((color) => t(`repertoire.has.${color}`)));
  return (
    <button type="button" data-name={move} aria-label={labels(move, opening, inRepertoire)}>
      <strong>{move}</strong>
      {inRepertoire && (
        <span class="prepared" title={inRepertoire}>
          ★
        </span>
      )}
      {opening && <small class="muted"> {opening}</small>}
    </button>
  );
}

function ResultBar({ wins, draws, losses, turn }: ExploredMove & { turn: Color }) {
  const known = wins + draws + losses;
  if (!known) return null;
  const [black, white] = turn === "black" ? [wins, losses] : [losses, wins];
  const counts = Object.entries({ black, draws, white });
  const shares = Object.fromEntries(counts.map(([name, n]) => [name, PERCENT.format(n / known)]));
  const said = t("explorer.results", shares);
  return (
    <span class="outcomes" role="img" aria-label={said} title={said}>
      {counts.map(([name, count]) => (
        <span key={name} data-part={name} style={{ flexGrow: count }}>
          {count / known >= NARROWEST_LABELLED && shares[name]}
        </span>
      ))}
    </span>
  );
}
