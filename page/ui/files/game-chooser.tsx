/** A file's games, to search and choose from. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useRowFocus } from "../../shell/hooks";
import type { FoundGame } from "../../shell/routes";
import { facts, sentences, t } from "../../shell/words";
import { Button } from "../buttons";
import { Entry } from "../entry";
import { TextField } from "../fields";
import { isUsual, kindOf } from "../games/kinds";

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
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const [list, focusOn] = useRowFocus<HTMLUListElement>(most);
  function showMore() {
    focusOn(most);
    setMost(2 * most);
  }

  const rows = useMemo(() => games.map(rowOf), [games]);
  const words = search.toLowerCase().split(/\s+/);
  const matches = rows.filter(({ title, detail }) =>
    words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)),
  );
  const total = matches.length;
  return (
    <div class="stack">
      <TextField
        label={t("open.search")}
        type="search"
        value={search}
        onChange={setSearch}
        ref={field}
      />
      <ul class="entries scrolling" ref={list}>
        {matches.slice(0, most).map(({ game, title, detail }) => (
          <Entry key={title} title={title} about={detail} onClick={() => onChoose(game)} />
        ))}
        {total > most && (
          <li>
            <Button kind="small" onClick={showMore}>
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
  const detail = facts(game.score, !isUsual(game) && kindOf(game), event, date);
  const title = `${index + 1}. ${players || t("open.position")}`;
  return { game, title, detail };
}
