/** A file's games, to search and choose from. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FoundGame } from "../../shell/routes";
import { sentences, t } from "../../shell/words";
import { Button } from "../buttons";
import { Field } from "../fields";
import { isUsual, kindOf } from "../games/kinds";
import "./files.css";

const ROWS = 50;

interface Props {
  games: FoundGame[];
  /** Whether the file holds more games than were read. */
  isCut: boolean;
  onChoose: (game: FoundGame) => unknown;
}

export function GameChooser({ games, isCut, onChoose }: Props) {
  const [search, setSearch] = useState("");
  const [most, setMost] = useState(ROWS);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const firstNew = most === ROWS ? "input" : `li:nth-child(${most / 2 + 1}) button`;
    box.current?.querySelector<HTMLElement>(firstNew)?.focus();
  }, [most]);

  const rows = useMemo(() => games.map(rowOf), [games]);
  const words = search.toLowerCase().split(/\s+/);
  const matches = rows.filter(({ title, detail }) =>
    words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)),
  );
  const total = matches.length;
  return (
    <div class="stack" ref={box}>
      <Field label={t("open.search")}>
        <input
          type="search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </Field>
      <ul class="found">
        {matches.slice(0, most).map(({ game, title, detail }) => (
          <li key={title}>
            <button type="button" onClick={() => onChoose(game)}>
              <strong>{title}</strong>
              <span class="muted">{detail}</span>
            </button>
          </li>
        ))}
        {total > most && (
          <li>
            <Button kind="small" onClick={() => setMost(2 * most)}>
              {t("shell.show_more")}
            </Button>
          </li>
        )}
      </ul>
      <p class="muted" role="status">
        {sentences(
          total > most ? t("open.showing", { most, total }) : t("open.count", { count: total }),
          isCut && t("open.only_first", { count: games.length }),
        )}
      </p>
    </div>
  );
}

function rowOf(game: FoundGame, index: number) {
  const { black, white, event, date } = game.tags;
  const players = black || white ? `${black || "?"} – ${white || "?"}` : game.moves.slice(0, 24);
  const details = [game.score, !isUsual(game) && kindOf(game), event, date];
  const title = `${index + 1}. ${players || t("open.position")}`;
  return { game, title, detail: details.filter(Boolean).join(" · ") };
}
