/** The explorer: what is played in the position on the board, and the way into the repertoire. */

import { signal } from "@preact/signals";
import { COLORS } from "../../board/squares";
import { call } from "../../shell/api";
import { useStateFor, useTask } from "../../shell/hooks";
import { goTo, href } from "../../shell/router";
import type { Color } from "../../shell/routes";
import { useView } from "../../shell/views";
import { sentences, sideName, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Choice, optionsOf } from "../../ui/fields";
import { ArchiveFiles, archiveChanges } from "../../ui/openings/archive";
import { ArchiveFilters, archiveFilter, ListedGames } from "./archive-games";
import type { OpenStudy } from "./model";
import "./explorer.css";
import { chooseOpening } from "../../ui/openings/names";
import { MoveTable } from "./move-table";

export const SOURCES = ["book", "own", "archive"] as const;
type Source = (typeof SOURCES)[number];

const GAMES_AT_A_TIME = 10;

/** The colour of one's own games, or of the archive's player. It lasts from one game to the next. */
const side = signal<Color | null>(null);

export function Explorer({ study, source }: { study: OpenStudy; source: Source }) {
  const [{ start }, moves, { turn }] = [study.view.value, study.drawnLine, study.frame.position];
  const isArchive = source === "archive";
  const filter = isArchive ? archiveFilter() : null;
  const hasSide = source === "own" || Boolean(filter?.player);
  const asked = { source, start, moves, color: hasSide ? side.value : null, ...filter };
  const [listing, setListing] = useStateFor(JSON.stringify(asked), GAMES_AT_A_TIME);
  const explored = useView("POST /explorer", { ...asked, listing });
  const archive = useView("GET /archive", isArchive ? {} : null);
  useTask(
    () => archiveChanges.value && Promise.all([explored.refresh(), archive.refresh()]),
    [archiveChanges.value],
  );
  const isEmpty = isArchive && !archive.view?.games;
  // Until the answer comes, the rows are those of another position.
  const { view, latest, error } = explored;

  async function lookUp() {
    const opening = await chooseOpening(t("explorer.look_up"));
    if (opening) goTo(href("analysis", { moves: opening.moves, explore: source }));
  }

  return (
    <div class="explorer stack close">
      {isArchive && !isEmpty && <ArchiveFilters />}
      {hasSide && (
        <Choice
          label={t(isArchive ? "prepare.their_color" : "explorer.sides")}
          options={optionsOf([null, ...COLORS], (color) => t(`explorer.side.${color ?? "both"}`))}
          value={side.value}
          onChange={(color) => (side.value = color)}
          tabs
        />
      )}
      {error ? (
        <p class="error" role="alert">
          {error.message}
        </p>
      ) : (
        latest &&
        !isEmpty && (
          <div class="explored stack close" aria-busy={!view}>
            <MoveTable
              moves={latest.moves}
              turn={turn}
              onPlay={(move) => view && study.play(move)}
            />
            <p class="muted small-print">
              {noteOn(latest.games, latest.moves.length, source, turn)}
            </p>
            <ListedGames games={latest.listed} />
            {latest.more && (
              <Button kind="quiet small" onClick={() => setListing(listing + GAMES_AT_A_TIME)}>
                {t("shell.show_more")}
              </Button>
            )}
          </div>
        )
      )}
      {filter?.player && (
        <Button kind="small" href={href("prepare", { player: filter.player, color: side.value })}>
          {t("prepare.against")}
        </Button>
      )}
      {isArchive && <ArchiveFiles archive={archive} />}
      {moves && !start && <AddLine study={study} onAdded={explored.refresh} />}
      <div class="pairs">
        <Button kind="small" onClick={lookUp}>
          {t("explorer.look_up")}
        </Button>
        <Button kind="small" href={href("repertoire")}>
          {t("repertoire.title")}
        </Button>
      </div>
    </div>
  );
}

function noteOn(games: number, moves: number, source: Source, turn: Color) {
  return sentences(
    games || moves ? t("explorer.reached", { count: games }) : t(`explorer.none.${source}`),
    moves > 0 && t("explorer.values", { side: sideName(turn) }),
    moves > 0 && source === "book" && t("explorer.credit"),
  );
}

function AddLine({ study, onAdded }: { study: OpenStudy; onAdded: () => unknown }) {
  const { drawnLine: moves, comments } = study;
  const [added, setAdded] = useStateFor<{ color: Color; text: string } | null>(moves, null);

  async function add(color: Color) {
    const { text } = await call("POST /repertoire/{color}", { color, moves, comments });
    setAdded({ color, text });
    await onAdded();
  }

  return (
    <fieldset class="adding pairs">
      <legend class="muted small-print">{t("repertoire.add_line")}</legend>
      {COLORS.map((color) => (
        <Button key={color} kind="small" onClick={() => add(color)}>
          {t(`repertoire.add_as.${color}`)}
        </Button>
      ))}
      <p class="small-print" role="status">
        {added && `${added.text} `}
        {added && <a href={href("drill", { color: added.color })}>{t("drill.start")}</a>}
      </p>
    </fieldset>
  );
}
