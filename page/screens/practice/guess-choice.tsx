/** Choosing the game whose moves are to be guessed, and the side. */

import { call } from "../../shell/api";
import { goTo, href } from "../../shell/router";
import { useView } from "../../shell/views";
import { dateOf, labels, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Entry } from "../../ui/entry";
import { chooseGame, type Given, useGiven } from "../../ui/files/given";
import { randomSeed } from "./seed";

/** A game with fewer moves has next to nothing to guess. */
const FEWEST_MOVES = 6;

export type Line = { start: string | null; moves: string };

export function GameChoice() {
  const games = useView("GET /games", {}).view?.games ?? [];
  const own = games.filter(({ transcript }) => transcript.length >= 2 * FEWEST_MOVES);
  useGiven(openAny);
  async function playModelGame() {
    const { moves } = await call("POST /guess/game", { seed: randomSeed() });
    goTo(href("guess", { moves }));
  }
  return (
    <div class="sheet">
      <h1>{t("guess.title")}</h1>
      <p>{t("guess.how")}</p>
      <div class="actions">
        <Button kind="primary" onClick={playModelGame}>
          {t("guess.model_game")}
        </Button>
        <Button onClick={() => openAny()}>{t("guess.open")}</Button>
      </div>
      {own.length > 0 && <h2>{t("guess.your_games")}</h2>}
      <ul class="entries">
        {own.map(({ id, start, transcript, title, summary, time }) => (
          <Entry
            key={id}
            href={href("guess", { start, moves: transcript })}
            title={title}
            about={labels(summary, dateOf(time))}
          />
        ))}
      </ul>
    </div>
  );
}

function openAny(given?: Given) {
  return chooseGame(({ start, moves }) => goTo(href("guess", { start, moves })), given);
}

export function SideChoice({ line }: { line: Line }) {
  return (
    <div class="sheet">
      <h1>{t("guess.title")}</h1>
      <p>{t("guess.which_side")}</p>
      <div class="actions">
        <Button kind="primary" href={href("guess", { ...line, side: "black" })}>
          {t("guess.as_black")}
        </Button>
        <Button kind="primary" href={href("guess", { ...line, side: "white" })}>
          {t("guess.as_white")}
        </Button>
      </div>
    </div>
  );
}
