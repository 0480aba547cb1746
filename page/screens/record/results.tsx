/** Wins, losses and draws: against each opponent that has been played, and in each opening. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useRowFocus } from "../../shell/hooks";
import { href } from "../../shell/router";
import type { Kind, LevelTally, RecordView } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { language, levelName, t } from "../../shell/words";
import { Disc } from "../../ui/board-view";
import { Button } from "../../ui/buttons";
import { Choice } from "../../ui/fields";
import { isUsual, kindOf } from "../../ui/games/kinds";
import { Portrait } from "../../ui/games/ladder";
import { Head } from "../../ui/table";

const OPENINGS_SHOWN = 8;
const FEWEST_GAMES = 5; // for results by opening to say anything
const OUTCOMES = [t("record.won"), t("record.lost"), t("record.drawn")];

export function Results({ record, onKind }: { record: RecordView; onKind: (kind: Kind) => void }) {
  const { levels, kinds } = record;
  const hasChoice = kinds.length > 1;
  if (!levels.length && !hasChoice) return null;
  const wasHelped = levels.some((tally) => tally.helped_wins);
  const helped = wasHelped ? [t("record.helped_wins")] : [];
  return (
    <section class="card stack">
      <h2>{t("record.results")}</h2>
      {hasChoice ? (
        <Choice
          label={t("play.new.size")}
          options={kinds.map((kind) => [kindOf(kind), kindOf(kind)] as const)}
          value={kindOf(record)}
          onChange={(name) => onKind(kinds.find((kind) => kindOf(kind) === name) ?? record)}
          tabs
        />
      ) : (
        !isUsual(record) && <p class="muted">{kindOf(record)}</p>
      )}
      {levels.length ? (
        <Table headings={[t("ladder.opponent"), ...OUTCOMES, ...helped]}>
          {levels.map((tally) => (
            <LevelRow key={tally.level} {...tally} showsHelp={wasHelped} />
          ))}
        </Table>
      ) : (
        <p class="muted">{t("record.no_results")}</p>
      )}
      {wasHelped && <p class="muted small-print">{t("record.about_help")}</p>}
    </section>
  );
}

function LevelRow(props: LevelTally & { showsHelp: boolean }) {
  const { level, wins, losses, draws, helped_wins, showsHelp } = props;
  return (
    <tr data-level={level}>
      <th scope="row">
        <div>
          <Portrait level={level} beaten={wins > helped_wins} />
          {levelName(level)}
        </div>
      </th>
      <Counts counts={[wins, losses, draws, ...(showsHelp ? [helped_wins] : [])]} />
    </tr>
  );
}

export function OpeningResults() {
  const openings = useLiveView("GET /record/openings", {}).view?.openings ?? [];
  const [showsAll, setShowsAll] = useState(false);
  const [card, focusOn] = useRowFocus(showsAll);
  function showAll() {
    focusOn(OPENINGS_SHOWN);
    setShowsAll(true);
  }
  const games = openings.reduce((sum, each) => sum + each.wins + each.losses + each.draws, 0);
  if (games < FEWEST_GAMES) return null;
  const shown = showsAll ? openings : openings.slice(0, OPENINGS_SHOWN);
  return (
    <section class="card stack by-opening" ref={card}>
      <h2>{t("book.results")}</h2>
      <Table headings={[t("book.opening"), ...OUTCOMES]}>
        {shown.map(({ opening, moves, color, wins, losses, draws }) => (
          <tr key={moves + color}>
            <th scope="row">
              <Disc color={color} />{" "}
              <a href={href("analysis", { moves, explore: "own" })}>{opening}</a>{" "}
              <span class="muted small-print">{t(`book.as.${color}`)}</span>
            </th>
            <Counts counts={[wins, losses, draws]} />
          </tr>
        ))}
      </Table>
      {shown.length < openings.length && (
        <Button kind="small" onClick={showAll}>
          {t("shell.show_more")}
        </Button>
      )}
    </section>
  );
}

function Table({ headings, children }: { headings: string[]; children: ComponentChildren }) {
  return (
    <table class="tallies">
      <Head names={headings} />
      <tbody>{children}</tbody>
    </table>
  );
}

function Counts({ counts }: { counts: number[] }) {
  return counts.map((count, index) => (
    <td key={index} class={count ? "" : "muted"}>
      {count.toLocaleString(language)}
    </td>
  ));
}
