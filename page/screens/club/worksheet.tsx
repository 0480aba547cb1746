/** A room's puzzles for paper, with the answers on a page of their own. */

import { href, type ScreenProps } from "../../shell/router";
import { useView } from "../../shell/views";
import { labels, sideName, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Pending } from "../../ui/pending";
import { SvgImage } from "../../ui/svg-image";
import "./club.css";
import "./puzzles.css";
import "./paper.css";

export default function Worksheet({ params }: ScreenProps) {
  const id = params.get("id") ?? "none";
  const sheet = useView("GET /rooms/{room_id}/puzzles", { room_id: id });
  if (!sheet.view) return <Pending of={sheet} />;
  const { name, puzzles } = sheet.view;
  return (
    <div class="sheet club worksheet">
      <div class="actions off-paper">
        <Button kind="primary" onClick={() => print()}>
          {t("event.print")}
        </Button>
        <Button href={href("puzzles", { id })}>{t("room.puzzle.title")}</Button>
      </div>
      <header>
        <div>
          <h1>
            <bdi>{name}</bdi>
          </h1>
          <p>{t("room.puzzle.instruction")}</p>
        </div>
        <p class="blank">{t("event.column.name")}</p>
      </header>
      <div class="diagrams">
        {puzzles.map(({ position }, index) => (
          <figure key={position.board}>
            <Diagram {...position} />
            <figcaption class="blank">
              {index + 1}. {t("trial.to_play", { side: sideName(position.turn) })}
            </figcaption>
          </figure>
        ))}
      </div>
      <section class="answers stack">
        <h2>{labels(name, t("room.puzzle.answers"))}</h2>
        <ol class="stack">
          {puzzles.map(({ position, why }) => (
            <li key={position.board}>{why}</li>
          ))}
        </ol>
      </section>
    </div>
  );
}

/** A picture, since a printer leaves out the backgrounds that draw the page's own board. */
function Diagram({ board }: { board: string }) {
  const { view } = useView("POST /diagram", { start: board, monochrome: true });
  return view ? <SvgImage svg={view.svg} alt={t("board.name")} /> : null;
}
