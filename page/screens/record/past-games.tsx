/** The list of past games, a page at a time. The application words each. */

import { announce } from "../../shell/announce";
import { call } from "../../shell/api";
import { catchUp } from "../../shell/channel";
import { useRowFocus } from "../../shell/hooks";
import { tell } from "../../shell/notices";
import { goTo, href } from "../../shell/router";
import type { PastGameView } from "../../shell/routes";
import { useView } from "../../shell/views";
import { dateOf, facts, t } from "../../shell/words";
import { Button, IconButton } from "../../ui/buttons";
import { confirmed } from "../../ui/dialog";
import { isUsual, kindOf, reviewHref } from "../../ui/games/kinds";

export function PastGames() {
  const { view, error, show, refresh } = useView("GET /games", {});
  const { games = [], more = false } = view ?? {};
  const [card, focusOn] = useRowFocus(view);

  async function showMore() {
    // The next page begins after this game, whatever was added meanwhile.
    const { time, id } = games[games.length - 1];
    const page = await call("GET /games", { before_time: time, before_id: id });
    focusOn(games.length);
    show({ ...page, games: [...games, ...page.games] });
  }

  async function remove(game: PastGameView) {
    const text = t("record.delete.text", { game: game.title });
    if (!(await confirmed(t("record.delete.title"), text, t("record.delete.confirm")))) return;
    await call("DELETE /games/{game_id}", { game_id: game.id });
    focusOn(games.indexOf(game));
    if (games.length > 1) show({ more, games: games.filter((each) => each !== game) });
    else await refresh();
    announce(t("record.delete.done"));
    catchUp();
  }

  return (
    <section class="card stack" tabindex={-1} ref={card}>
      <h2>{t("record.past.title")}</h2>
      {error && <p class="error">{error.message}</p>}
      {view && !games.length && <p class="muted">{t("record.past.none")}</p>}
      <ol class="past" hidden={!games.length}>
        {games.map((game) => (
          <Row key={game.id} game={game} onDelete={() => remove(game)} />
        ))}
      </ol>
      {more && (
        <Button kind="small" onClick={showMore}>
          {t("shell.show_more")}
        </Button>
      )}
      <p>
        <a href={href("report")}>{t("report.link")}</a>
      </p>
    </section>
  );
}

function Row({ game, onDelete }: { game: PastGameView; onDelete: () => unknown }) {
  const { id, origin, start, transcript, color, result } = game;
  async function open() {
    if (origin === "link") return goTo(href("game", { id }));
    const before = await call("GET /games/current");
    await call("POST /games/{game_id}/open", { game_id: id });
    tell("leaving", before.id === id ? null : before.leaving);
    goTo(href("play"));
  }
  const details = facts(
    game.summary,
    !isUsual(game) && kindOf(game),
    game.opening,
    ...game.notes,
    dateOf(game.time, { dateStyle: "medium", timeStyle: "short" }),
  );
  return (
    <li>
      <span class={color && result === color ? "verdict won" : "verdict"}>{game.verdict}</span>
      <div class="summary">
        <strong>{game.title}</strong>
        <span class="muted">{details}</span>
      </div>
      <div class="actions">
        <Button kind="quiet small" onClick={open}>
          {result ? t("record.past.open") : t("record.past.continue")}
        </Button>
        {transcript && (result || origin === "file") && (
          <Button kind="small" href={reviewHref(start, transcript, color, id)}>
            {t("record.past.review")}
          </Button>
        )}
      </div>
      <IconButton icon="delete" label={t("record.delete.button")} onClick={onDelete} />
    </li>
  );
}
