/** Setting up a position, disc by disc. */

import { useState } from "preact/hooks";
import { COLORS, colorAt, placeOf } from "../../board/squares";
import { announce } from "../../shell/announce";
import { call } from "../../shell/api";
import { goTo, href } from "../../shell/router";
import type { PositionView } from "../../shell/routes";
import { colorName, labels, sideName, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Choice, optionsOf, TextField } from "../../ui/fields";
import type { Pictured } from "../../ui/files/pictures";
import { RULES, SIZES } from "../../ui/games/kinds";
import { ON_THE_BOARD, Stage } from "../../ui/stage";
import { Picture } from "./picture";

const CELLS = { black: "X", white: "O", empty: "-" };

type Draft = Pick<PositionView, "size" | "cells" | "turn" | "rules">;

interface Props {
  from: Draft & Partial<Pick<PositionView, "supply">>;
  /** A screenshot to show beside the board. */
  picture?: Pictured;
  onCancel: () => void;
}

export function SetUp({ from, picture, onCancel }: Props) {
  const [draft, setDraft] = useState<Draft>(from);
  const [doubtful, setDoubtful] = useState(picture?.sighting?.doubtful ?? []);
  const [brush, setBrush] = useState<keyof typeof CELLS>("black");
  /** The discs in Black's hand under the Reversi rules, if they have been typed. */
  const [typedHand, setTypedHand] = useState(String(from.supply?.black ?? ""));
  const { size, cells, turn, rules } = draft;
  const empties = cells.split("-").length - 1;
  // With no passes, the side to move holds the odd disc.
  const usualHand = Math.floor((empties + Number(turn === "black")) / 2);

  function change(changes: Partial<Draft>) {
    setDraft((before) => ({ ...before, ...changes }));
    setTypedHand("");
  }

  function paint(square: string) {
    const [column, row] = placeOf(square);
    if (column >= size || row < 0 || row >= size) return;
    const painted = colorAt(draft, square) === brush ? "empty" : brush;
    const at = row * size + column;
    change({ cells: cells.slice(0, at) + CELLS[painted] + cells.slice(at + 1) });
    setDoubtful(doubtful.filter((each) => each !== square));
    announce(labels(square, colorName(painted)));
  }

  function reset(size: number) {
    setDoubtful([]);
    const [side, rows] = ["-".repeat(size / 2 - 1), "-".repeat(size * (size / 2 - 1))];
    const usual = `${rows}${side}OX${side}${side}XO${side}${rows}`;
    change({ size, turn: "black", cells: rules === "reversi" ? "-".repeat(size * size) : usual });
  }

  async function finish() {
    let start = `${cells} ${CELLS[turn]}`;
    if (rules === "reversi") {
      const black = Number(typedHand || usualHand);
      if (!Number.isInteger(black) || black < 0 || black > empties) {
        throw new Error(t("setup.bad_hand", { most: empties }));
      }
      start += ` reversi ${black}/${empties - black}`;
    }
    const { id } = await call("POST /studies", { start, keep: true });
    goTo(href("study", { id, at: "0" }));
  }

  const sides = optionsOf(COLORS, sideName);
  const place = (
    <Choice
      label={t("setup.place")}
      value={brush}
      options={[...sides, ["empty", t("setup.empty")]]}
      onChange={setBrush}
    />
  );
  const toMove = (
    <Choice
      label={t(picture?.sighting ? "picture.to_move" : "setup.to_move")}
      value={turn}
      options={sides}
      onChange={(turn) => change({ turn })}
    />
  );
  const doubt = { kind: "lit", text: "?", label: t("picture.doubt") };
  const marks = Object.fromEntries(doubtful.map((square) => [square, doubt]));
  const doubts = doubtful.length ? t("picture.check", { count: doubtful.length }) : "";
  return (
    <Stage
      title={doubts || t("setup.title")}
      spoken={doubts && labels(doubts, ...doubtful)}
      board={{ position: { size, cells }, marks }}
      onSquare={paint}
      focus={ON_THE_BOARD}
      intro={
        picture ? (
          <div class="pictured">
            <Picture picture={picture} />
            {toMove}
            {place}
          </div>
        ) : (
          place
        )
      }
      actions={
        <>
          <Button kind="primary" onClick={finish}>
            {t("setup.analyse")}
          </Button>
          <Button onClick={onCancel}>{t("shell.cancel")}</Button>
        </>
      }
    >
      {!picture && toMove}
      <div class="actions">
        <Button kind="small" onClick={() => change({ cells: "-".repeat(size * size) })}>
          {t("setup.clear")}
        </Button>
        <Button kind="small" onClick={() => reset(size)}>
          {t("setup.start")}
        </Button>
      </div>
      <Choice label={t("play.new.size")} value={size} options={SIZES} onChange={reset} />
      <Choice
        label={t("play.new.rules")}
        value={rules}
        options={RULES}
        onChange={(rules) => change({ rules })}
      />
      {rules === "reversi" && (
        <TextField
          label={t("setup.in_hand")}
          inputmode="numeric"
          placeholder={String(usualHand)}
          value={typedHand}
          onChange={setTypedHand}
        />
      )}
    </Stage>
  );
}
