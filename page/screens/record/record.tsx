/** The player's rating, results, past games and data. A figure waits until it means something. */

import { useState } from "preact/hooks";
import { href } from "../../shell/router";
import type { Kind } from "../../shell/routes";
import { status } from "../../shell/status";
import { useLiveView } from "../../shell/views";
import { t } from "../../shell/words";
import { Pending } from "../../ui/pending";
import { Trends } from "../../ui/trends";
import { Data } from "./data";
import { PastGames } from "./past-games";
import { RatingCard } from "./rating";
import { OpeningResults, Results } from "./results";
import "./record.css";

/** Other screens that keep something of the player's, with the ids of their names. */
const ELSEWHERE = [
  [href("study", { list: "1" }), "record.studies"],
  [href("events"), "event.title"],
  [href("together"), "together.title"],
];

export default function Record() {
  const [kind, setKind] = useState<Partial<Kind>>({});
  /** How many times the whole record has been reset or added to. */
  const [edition, setEdition] = useState(0);
  const ladder = useLiveView("GET /ladder", {});
  const record = useLiveView("GET /record", kind);
  if (!ladder.view) return <Pending of={ladder} />;
  if (!record.latest || record.error) return <Pending of={record} />;
  const { size, rules } = record.latest;
  return (
    <div class="sheet record">
      <header>
        <h1>{t("record.title")}</h1>
        <p class="elsewhere">
          {ELSEWHERE.map(([address, name]) => (
            <a key={name} href={address}>
              {t(name)}
            </a>
          ))}
        </p>
      </header>
      {status.value.guest && <p class="muted whose">{t("record.guest.about")}</p>}
      <RatingCard ladder={ladder.view} />
      <Results record={record.latest} onKind={setKind} />
      <Trends size={size} rules={rules} />
      <OpeningResults />
      <PastGames key={edition} />
      <Data onChange={() => setEdition((before) => before + 1)} />
    </div>
  );
}
