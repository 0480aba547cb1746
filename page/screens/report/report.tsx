/** The report on every player in a file of games. It fills in as the games are reviewed. */

import { useMemo, useState } from "preact/hooks";
import { announce } from "../../shell/announce";
import { call, messageOf } from "../../shell/api";
import { readFiles } from "../../shell/files";
import { useTask } from "../../shell/hooks";
import type { ReportView } from "../../shell/routes";
import { waiting } from "../../shell/status";
import { t } from "../../shell/words";
import { Button, FileButton } from "../../ui/buttons";
import { useGiven } from "../../ui/files/given";
import { openReport, reportedGames, reviewWhole } from "../../ui/reviewing";
import { Players } from "./players";
import "./report.css";

// Every game is read again for each report, so a long file is not reported on after every review.
const MOST_REPORTS = 10;

export default function Report() {
  const { games, problems, cut } = useMemo(reportedGames, []);
  const [errors, setErrors] = useState<readonly string[]>(problems);
  const [report, setReport] = useState<ReportView>();
  const [done, setDone] = useState(0);
  const [isGoing, setGoing] = useState(games.length > 0);

  async function reviewAll(signal: AbortSignal) {
    const first = await call("POST /report", { games }, signal);
    let count = games.length - first.left.length;
    setReport(first);
    setDone(count);
    for (const index of first.left) {
      const { start, moves } = games[index];
      await reviewWhole({ start, moves, given: first.given[index] }, signal);
      count += 1;
      if (count % Math.ceil(games.length / MOST_REPORTS) === 0 || count === games.length)
        setReport(await call("POST /report", { games }, signal));
      setDone(count);
    }
    announce(t("report.ready"));
  }
  useTask(
    async (signal) => {
      if (!isGoing) return;
      setErrors(problems);
      await reviewAll(signal).catch((error) => signal.aborted || setErrors([messageOf(error)]));
      if (!signal.aborted) setGoing(false);
    },
    [isGoing],
  );

  async function read(files: File[]) {
    try {
      const found = await call("POST /files", await readFiles(files));
      if (found.games.length) openReport(found.games, found.errors);
      else setErrors(found.errors);
    } catch (error) {
      setErrors([messageOf(error)]);
    }
  }
  useGiven((given) => read(typeof given === "string" ? [new File([given], "pasted.txt")] : given));

  async function markOwn(name: string | null) {
    const { games: count } = await call("POST /report/own", { games, name });
    announce(name ? t("report.added", { count }) : t("report.removed"));
    setReport(await call("POST /report", { games }));
  }

  const progress = { value: done, max: games.length };
  return (
    <div class="sheet report">
      <h1>{t("report.title")}</h1>
      <section class="card stack">
        <p>{games.length ? t("report.games", { count: games.length }) : t("report.intro")}</p>
        {cut && <p class="muted">{t("report.first_games", { count: games.length })}</p>}
        {done < games.length ? (
          <div class="catch-up spread">
            <label>
              {(isGoing && waiting("")) || t("report.progress", progress)}
              <progress {...progress} />
            </label>
            <Button kind="small" onClick={() => setGoing(!isGoing)}>
              {isGoing ? t("review.stop") : t("review.carry_on")}
            </Button>
          </div>
        ) : (
          report?.players.length === 0 && <p>{t("report.no_moves")}</p>
        )}
        <div class="actions">
          <FileButton onFiles={read} multiple>
            {t("report.choose")}
          </FileButton>
        </div>
        <div class="error" role="alert">
          {errors.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </div>
      </section>
      {report && report.players.length > 0 && (
        <Players report={report} games={games} onOwn={markOwn} />
      )}
    </div>
  );
}
