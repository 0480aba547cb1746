/** Each colour's prepared lines, and the ways to add to them and drill them. */

import { useState } from "preact/hooks";
import { COLORS } from "../../board/squares";
import { call } from "../../shell/api";
import { readFiles, saveFile } from "../../shell/files";
import { href } from "../../shell/router";
import type { Color } from "../../shell/routes";
import { useLiveView } from "../../shell/views";
import { sentences, t, tNodes } from "../../shell/words";
import { Button, Buttons, FileButton } from "../../ui/buttons";
import { confirmed } from "../../ui/dialog";
import { packed } from "../../ui/frames";
import { LineLink } from "../../ui/openings/line-link";
import { chooseOpening } from "../../ui/openings/names";

export default function Repertoires() {
  const explorer = <a href={href("analysis", { explore: "book" })}>{t("repertoire.explorer")}</a>;
  return (
    <div class="sheet repertoire">
      <h1>{t("repertoire.title")}</h1>
      <p class="muted">{tNodes("repertoire.about", { explorer })}</p>
      {COLORS.map((color) => (
        <Repertoire key={color} color={color} />
      ))}
      <div class="actions">
        <Button href={href("prepare")}>{t("prepare.title")}</Button>
      </div>
    </div>
  );
}

function Repertoire({ color }: { color: Color }) {
  const { view, error, refresh } = useLiveView("GET /repertoire/{color}", { color });
  const [outcome, setOutcome] = useState("");
  const { lines = [], comments = {}, positions = 0, due = 0 } = view ?? {};

  async function change(done: Promise<object>) {
    setOutcome("");
    const answer = await done;
    if ("text" in answer) setOutcome(String(answer.text));
    await refresh();
  }

  async function addNamed() {
    const moves = (await chooseOpening(t("repertoire.add_named")))?.moves;
    if (moves) await change(call("POST /repertoire/{color}/opening", { color, moves }));
  }

  async function read(files: File[]) {
    const sent = await readFiles(files);
    await change(call("POST /repertoire/{color}/file", { color, ...sent }));
  }

  /** With no moves, remove every line. */
  async function remove(moves: string) {
    const [title, text] = moves
      ? [t("repertoire.remove_title"), t("repertoire.remove_text", { moves })]
      : [t("repertoire.clear_title"), t("repertoire.clear_text")];
    if (await confirmed(title, text, t("repertoire.remove"))) {
      await change(call("DELETE /repertoire/{color}", { color, moves }));
    }
  }

  const commentsAlong = (moves: string) =>
    packed(Object.entries(comments).filter(([line]) => moves.startsWith(line)));
  const saving = (format: "pgn" | "sgf") => ({
    label: t("repertoire.save", { format: format.toUpperCase() }),
    onClick: () => call("GET /repertoire/{color}/file", { color, format }).then(saveFile),
  });
  const clearing = { label: t("repertoire.clear"), onClick: () => remove(""), kind: "quiet" };
  const standing = lines.length
    ? sentences(t("repertoire.positions", { count: positions }), t("drill.due", { count: due }))
    : t("repertoire.empty");
  return (
    <section class="card stack" aria-labelledby={`as-${color}`}>
      <div class="spread">
        <h2 id={`as-${color}`}>{t(`repertoire.as.${color}`)}</h2>
        {positions > 0 && (
          <Button kind="primary" href={href("drill", { color })}>
            {t("drill.start")}
          </Button>
        )}
      </div>
      <p class="muted" role="status">
        {error?.message ?? (view && sentences(outcome, standing))}
      </p>
      <div class="actions">
        <Button kind="small" onClick={addNamed}>
          {t("repertoire.add_named")}
        </Button>
        <FileButton kind="small" multiple onFiles={read}>
          {t("repertoire.add_file")}
        </FileButton>
      </div>
      {lines.length > 0 && (
        <>
          <ul class="entries">
            {lines.map(({ moves, own, opening }) => (
              <LineLink key={moves} {...{ moves, opening }} comments={commentsAlong(moves)}>
                <Button
                  kind="quiet small"
                  label={t("repertoire.remove_line", { moves })}
                  onClick={() => remove(own)}
                >
                  {t("repertoire.remove")}
                </Button>
              </LineLink>
            ))}
          </ul>
          <div class="actions">
            <Buttons of={[saving("pgn"), saving("sgf"), clearing]} />
          </div>
        </>
      )}
    </section>
  );
}
