/** An opponent's openings, beside the book and the player's repertoire. */

import { useLayoutEffect, useState } from "preact/hooks";
import { COLORS, opponentOf } from "../../board/squares";
import { href, keepAddress, type ScreenProps } from "../../shell/router";
import type { Color, PreparationView, TheirLine } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { sentences, t, tNodes } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Choice, optionsOf } from "../../ui/fields";
import { LineLink } from "../../ui/openings/line-link";
import { PlayerField } from "../../ui/openings/player-field";

const SECTIONS = ["usual", "unanswered", "weakest", "out_of_book"] as const;

export default function Prepare({ params }: ScreenProps) {
  const [typed, setTyped] = useState(params.get("player") ?? "");
  const [color, setColor] = useState<Color>(params.get("color") === "white" ? "white" : "black");
  const player = typed.trim();
  const { view, error } = useLiveView("GET /preparation", player ? { player, color } : null);
  useLayoutEffect(() => keepAddress(href("prepare", { player, color })), [player, color]);
  const archive = <a href={href("analysis", { explore: "archive" })}>{t("prepare.archive")}</a>;
  return (
    <div class="sheet prepare">
      <h1>{t("prepare.title")}</h1>
      <PlayerField value={typed} onChange={setTyped} />
      <Choice
        label={t("prepare.their_color")}
        options={optionsOf(COLORS, (each) => t(`explorer.side.${each}`))}
        value={color}
        onChange={setColor}
      />
      <p class="muted" role="status">
        {player ? (error?.message ?? (view && basis(view))) : tNodes("prepare.about", { archive })}
      </p>
      {view?.can_drill && view.games > 0 && (
        <div class="actions">
          <Button
            kind="primary"
            href={href("drill", { color: opponentOf(color), against: player })}
          >
            {t("prepare.drill")}
          </Button>
        </div>
      )}
      {view?.games ? SECTIONS.map((x) => <Section key={x} name={x} lines={view[x]} />) : null}
    </div>
  );
}

function basis({ games, all_games: all, players }: PreparationView) {
  if (!games) return t("prepare.none");
  return sentences(
    games < all ? t("prepare.latest", { count: games, all }) : t("prepare.games", { count: games }),
    players.length > 1 && t("prepare.several"),
  );
}

function Section({ name, lines }: { name: string; lines: TheirLine[] }) {
  return (
    <section class="card stack" aria-labelledby={name}>
      <h2 id={name}>{t(`prepare.${name}`)}</h2>
      {lines.length ? (
        <ul class="entries">
          {lines.map(({ moves, opening, remark, wins, draws, losses }) => (
            <LineLink
              key={moves}
              {...{ moves, opening }}
              remark={sentences(remark, t("prepare.results", { wins, draws, losses }))}
            />
          ))}
        </ul>
      ) : (
        <p class="muted">{t(`prepare.nothing.${name}`)}</p>
      )}
    </section>
  );
}
