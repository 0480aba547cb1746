/** Under the story: whose game it is, a move well found, the opening, and an old review's renewal. */

import { COLORS } from "../../board/squares";
import { announce } from "../../shell/announce";
import { call } from "../../shell/api";
import { reporting } from "../../shell/notices";
import type { Color } from "../../shell/routes";
import { useView } from "../../shell/views";
import { sentences, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Choice, optionsOf } from "../../ui/fields";
import type { Reviewed } from "../../ui/reviewing";

interface Props {
  review: Reviewed;
  line: { start: string | null; moves: string };
  /** A game in a report is not saved, so its address carries the players' names. */
  params: URLSearchParams;
  side: Color;
  onSide: (side: Color) => unknown;
  onChange: () => unknown;
}

export function About({ review, line, params, side, onSide, onChange }: Props) {
  const { imported, outdated, names, summary } = review;
  const sides = optionsOf(COLORS, (color) => params.get(color) ?? names[color]);
  const opening = useView("POST /openings/report", { ...line, game_id: params.get("game") }).view;
  const notes = opening ? [...opening.repertoire, ...opening.book] : [];
  const find = summary.finds.find((each) => each.side === side);

  async function markOwn(own: Color | null) {
    await call("POST /games/{game_id}/side", { game_id: imported ?? "", side: own });
    announce(own ? t("review.own.added") : t("review.own.removed"));
    onChange();
  }
  async function redo() {
    await call("DELETE /review", line);
    onChange();
  }
  return (
    <div class="about stack">
      {!review.side && (
        <Choice label={t("review.whose")} value={side} options={sides} onChange={onSide} />
      )}
      {find && (
        <section>
          <h2>{t("review.well_found")}</h2>
          <p>{sentences(t("review.move_number", { number: find.index + 1 }), find.text)}</p>
        </section>
      )}
      {(opening?.opening || notes.length > 0) && (
        <section class="opening-notes">
          <h2>{opening?.opening ?? t("book.opening")}</h2>
          {notes.map(({ text }) => (
            <p key={text}>{text}</p>
          ))}
        </section>
      )}
      {imported && (
        <div>
          <Choice<Color | null>
            label={t("review.own.question")}
            value={review.side}
            options={[...sides, [null, t("review.own.neither")]]}
            onChange={(own) => reporting(() => markOwn(own))}
          />
          <p class="muted small-print">{t("review.own.about")}</p>
        </div>
      )}
      {outdated && (
        <div class="actions">
          <p class="muted small-print">{t("review.outdated")}</p>
          <Button kind="small" onClick={redo}>
            {t("review.redo")}
          </Button>
        </div>
      )}
    </div>
  );
}
