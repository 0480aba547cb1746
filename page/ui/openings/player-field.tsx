/** A field for a player's name, which the archive completes. */

import { useRef } from "preact/hooks";
import { useView } from "../../shell/views";
import { t } from "../../shell/words";
import { Entry } from "../entry";
import { TextField } from "../fields";

interface Props {
  value: string;
  onChange: (name: string) => unknown;
}

/** The names are buttons, since a browser's own list would hide "Zoë" from one who types "zoe". */
export function PlayerField({ value, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const name = value.trim();
  const { latest } = useView("GET /archive/players", name ? { name } : null);
  const players = (name && latest?.players) || [];
  const isWhole = players.some(([player]) => player === name);

  function choose(player: string) {
    onChange(player);
    input.current?.focus();
  }

  return (
    <div class="player-field">
      <TextField
        label={t("archive.filter.player")}
        maxlength={200}
        ref={input}
        value={value}
        onChange={onChange}
      />
      {players.length > 0 && !isWhole && (
        <ul class="entries" aria-label={t("archive.suggestions")}>
          {players.map(([player, count]) => (
            <Entry
              key={player}
              title={player}
              about={t("archive.games", { count })}
              onClick={() => choose(player)}
            />
          ))}
        </ul>
      )}
    </div>
  );
}
