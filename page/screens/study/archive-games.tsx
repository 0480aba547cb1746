/** Choosing among the archive's games, and listing those that reached a position. */

import { signal } from "@preact/signals";
import { href } from "../../shell/router";
import type { ListedGame } from "../../shell/routes";
import { labels, t } from "../../shell/words";
import { Entry } from "../../ui/entry";
import { TextField } from "../../ui/fields";
import { PlayerField } from "../../ui/openings/player-field";

const LAST_YEAR = 9999;

/** What is typed in the filters. It lasts while one game after another is opened. */
const typed = signal({ player: "", event: "", since: "", until: "" });

/** Return the filters as the explorer's route takes them. A year counts once it is whole. */
export function archiveFilter() {
  const year = (text: string) => Number(text.normalize("NFKC").match(/^\d{4}$/));
  const { player, event, since, until } = typed.value;
  return { player: player.trim(), event, since: year(since), until: year(until) || LAST_YEAR };
}

export function ArchiveFilters() {
  const set = (name: string, text: string) => (typed.value = { ...typed.value, [name]: text });
  return (
    <div class="archive-filters">
      <PlayerField value={typed.value.player} onChange={(text) => set("player", text)} />
      {(["event", "since", "until"] as const).map((name) => (
        <TextField
          key={name}
          label={t(`archive.filter.${name}`)}
          inputmode={name === "event" ? undefined : "numeric"}
          maxlength={name === "event" ? 200 : 4}
          value={typed.value[name]}
          onChange={(text) => set(name, text)}
        />
      ))}
    </div>
  );
}

export function ListedGames({ games }: { games: ListedGame[] }) {
  if (!games.length) return null;
  return (
    <ol class="entries scrolling">
      {games.map(({ move, result, recorded, at, ...game }, index) => (
        <Entry
          key={index}
          href={href("analysis", { ...game, result: recorded, at: `${at}`, explore: "archive" })}
          title={`${game.black || "?"} – ${game.white || "?"}`}
          about={labels(result, game.event, game.date)}
        >
          {move && <span class="tag">{move}</span>}
        </Entry>
      ))}
    </ol>
  );
}
