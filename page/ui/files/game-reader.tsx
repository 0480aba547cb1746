/** Reading a game from text or from files, with a choice if they hold several. */

import { useRef, useState } from "preact/hooks";
import { call, messageOf, type Result } from "../../shell/api";
import { LARGEST_FILE_MB, readFiles } from "../../shell/files";
import { useTask } from "../../shell/hooks";
import { tell } from "../../shell/notices";
import { goTo, href } from "../../shell/router";
import type { BadSheet, FoundGame } from "../../shell/routes";
import { status } from "../../shell/status";
import { sentences, t } from "../../shell/words";
import { Button, FileButton } from "../buttons";
import { Dialog, openDialog } from "../dialog";
import { TextField } from "../fields";
import { addToArchive } from "../openings/archive";
import { openReport } from "../reviewing";
import { GameChooser } from "./game-chooser";
import type { Given } from "./given";
import { Mendings } from "./mendings";
import { PictureReader } from "./picture-reader";
import { offerExports } from "./record-import";
import "./files.css";

const LONGEST_TEXT_SHOWN = 100_000;

interface Props {
  /** Something to read at once. */
  given?: Given;
  /** Called at once for a lone game. If it throws, the error is shown. */
  onChoose: (game: FoundGame) => unknown;
}

export function showReader(props: Props) {
  openDialog(
    <Dialog title={t("open.title")}>
      <GameReader {...props} />
    </Dialog>,
  );
}

export function GameReader({ given, onChoose }: Props) {
  const [text, setText] = useState(
    typeof given === "string" ? given.slice(0, LONGEST_TEXT_SHOWN) : "",
  );
  const [files, setFiles] = useState<File[]>([]);
  const [found, setFound] = useState<Result<"POST /files">>();
  const [sheet, setSheet] = useState<BadSheet>();
  const [picture, setPicture] = useState<File>();
  const [failure, setFailure] = useState("");
  const [isBusy, setBusy] = useState(false);
  const untilClosed = useRef<AbortSignal>(undefined);
  useTask((signal) => {
    untilClosed.current = signal;
    if (given) read(given);
  }, []);

  async function attempt(work: () => Promise<void>) {
    if (isBusy) return;
    setFailure("");
    setBusy(true);
    await work().catch((error) => setFailure(messageOf(error)));
    setBusy(false);
  }

  function read(source: Given) {
    const chosen = typeof source === "string" ? [new File([source], "")] : source;
    return attempt(async () => {
      const isPicture = chosen.length === 1 && chosen[0].type.startsWith("image/");
      setPicture(isPicture ? chosen[0] : undefined);
      setFiles(isPicture ? [] : chosen);
      setFound(undefined);
      setSheet(undefined);
      if (isPicture) return tell("file", null);
      const sent = await readFiles(chosen);
      const contents = await call("POST /files", sent, untilClosed.current);
      const { games, errors, sheets, notes } = contents;
      if (games.length === 1 && !errors.length) return open(games[0], notes);
      setFound(contents);
      if (!games.length && errors.length === 1) setSheet(sheets[0]);
    });
  }

  async function open(game: FoundGame, notes: string[] = []) {
    tell("file", null);
    await onChoose(game);
    tell("file", sentences(...notes));
  }

  async function readChosen(chosen: File[]) {
    const others = await offerExports(chosen);
    if (others.length) await read(others);
  }

  function archive() {
    addToArchive(files);
    goTo(href("analysis", { explore: "archive" }));
  }

  const games = found?.games ?? [];
  const problems = failure ? [failure] : sheet ? [sheet.error] : (found?.errors ?? []);
  const hasOffer = Boolean(sheet || picture);
  const sheetOf = (problem: string) => found?.sheets.find(({ error }) => error === problem);
  // The archive takes larger files than this dialog does.
  const isArchive = games.length > 1 || new Blob(files).size > LARGEST_FILE_MB * 2 ** 20;
  return (
    <div class="reader stack" aria-busy={isBusy}>
      {found && games.length > 0 && !sheet && (
        <GameChooser
          games={games}
          isCut={found.more}
          onChoose={(game) => attempt(() => open(game))}
        />
      )}
      {!games.length && (
        <div class="stack">
          <TextField
            label={t("open.paste")}
            rows={hasOffer ? 2 : 4}
            placeholder="f5d6c3d3c4"
            value={text}
            onChange={setText}
          />
          {!hasOffer && <p class="muted">{t("open.formats")}</p>}
          <div class="actions">
            <FileButton onFiles={readChosen} multiple>
              {t("open.choose_file")}
            </FileButton>
            <Button kind={hasOffer ? "" : "primary"} onClick={() => read(text)}>
              {t("open.open")}
            </Button>
          </div>
        </div>
      )}
      <div class="error" role="alert">
        {problems.map((problem) => (
          <p key={problem}>
            {problem}{" "}
            {!sheet && sheetOf(problem) && (
              <Button kind="small" onClick={() => setSheet(sheetOf(problem))}>
                {t("repair.mend")}
              </Button>
            )}
          </p>
        ))}
        {found?.notes.map((note) => (
          <p key={note} class="muted">
            {note}
          </p>
        ))}
      </div>
      {sheet && (
        <Mendings
          legal={sheet.legal}
          onChoose={(game, notes) => attempt(() => open(game, notes))}
        />
      )}
      {picture && <PictureReader file={picture} />}
      <div class="actions">
        {games.length > 0 && (
          <Button kind="small" onClick={() => openReport(games, found?.errors)}>
            {t("report.on_these")}
          </Button>
        )}
        {isArchive && !status.value.guest && (
          <Button kind="small" onClick={archive}>
            {t("archive.add_all")}
          </Button>
        )}
      </div>
    </div>
  );
}
