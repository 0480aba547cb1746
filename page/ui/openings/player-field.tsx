/** A field for a player's name, which the archive completes. */

import { useRef } from "preact/hooks";
import { useView } from "../../shell/views";
import { t } from "../../shell/words";
import { Button } from "../buttons";
import { Field } from "../fields";
import "./player-field.css";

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
      <Field label={t("archive.filter.player")}>
        <input
          ref={input}
          value={value}
          maxLength={200}
          autocomplete="off"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </Field>
      {players.length > 0 && !isWhole && (
        <fieldset aria-label={t("archive.suggestions")}>
          {players.map(([player, count]) => (
            <Button key={player} kind="quiet small" onClick={() => choose(player)}>
              {player} <span class="muted">{t("archive.games", { count })}</span>
            </Button>
          ))}
        </fieldset>
      )}
    </div>
  );
}
