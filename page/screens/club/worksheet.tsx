/** A room's puzzles for paper, with the answers on a page of their own. */

import { COLUMNS, type Discs } from "../../board/squares";
import { href, type ScreenProps } from "../../shell/router";
import { useView } from "../../shell/views";
import { labels, sideName, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Pending } from "../../ui/pending";
import "./club.css";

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

/** A board in lines, since a printer leaves out the backgrounds that draw the page's own. */
function Diagram({ size, cells }: Discs) {
  const lines = Array.from({ length: size + 1 }, (_, at) => `M${at} 0v${size}M0 ${at}h${size}`);
  const middle = (at: number) => Math.floor(at) + 0.5;
  return (
    <svg viewBox={`-0.6 -0.6 ${size + 0.7} ${size + 0.7}`} role="img" aria-label={t("board.name")}>
      <path d={lines.join("")} />
      {[...COLUMNS.slice(0, size)].map((letter, at) => (
        <g key={letter}>
          <text x={middle(at)} y={-0.18}>
            {letter}
          </text>
          <text x={-0.3} y={at + 0.65}>
            {at + 1}
          </text>
        </g>
      ))}
      {[...cells].map(
        (cell, at) =>
          cell !== "-" && (
            <circle
              key={at}
              cx={middle(at % size)}
              cy={middle(at / size)}
              r={0.4}
              fill={cell === "X" ? "#000" : "#fff"}
            />
          ),
      )}
    </svg>
  );
}
