/** Copying or downloading a game, in any format. */

import { useRef, useState } from "preact/hooks";
import { copyFrom } from "../../shell/clipboard";
import { saveFile } from "../../shell/files";
import { useAttempt, useStateFor } from "../../shell/hooks";
import { sentences, t } from "../../shell/words";
import { Button } from "../buttons";
import { Choice, Field } from "../fields";
import "./files.css";

const FORMATS = [
  ["transcript", t("open.format.transcript")],
  ["obf", t("open.format.obf")],
  ...["ggf", "sgf", "pgn", "html", "csv", "wthor"].map(
    (name) => [name, name.toUpperCase()] as const,
  ),
] as const;

interface Written {
  file: { name: string; blob: Blob };
  /** What the format could not hold. */
  notes?: string[];
}

export function GameWriter(props: {
  write: (format: string, signal: AbortSignal) => Promise<Written>;
  /** The format that is offered first. */
  first?: string;
  /** Whatever else `write` depends on, and what to say while it works. */
  variant?: string;
  waiting?: string;
}) {
  const [format, setFormat] = useState(props.first ?? "transcript");
  const asked = `${format} ${props.variant}`;
  const [written, setWritten] = useStateFor<Partial<Written & { text: string }>>(asked, {});
  const [outcome, setOutcome] = useStateFor(asked, props.waiting ?? "");
  const { file, notes = [], text = "" } = written;
  const isPage = format === "html";
  const field = useRef<HTMLTextAreaElement>(null);
  const [failure] = useAttempt(
    async (signal) => {
      const result = await props.write(format, signal);
      const isText = format !== "wthor";
      setWritten({ ...result, text: isText ? (await result.file.blob.text()).trim() : "" });
      setOutcome(isText ? "" : t("open.export.not_text"));
    },
    [asked],
  );

  const copy = () => copyFrom(field.current).then(setOutcome);

  return (
    <div class="writer stack">
      <Choice
        label={t("open.export.format")}
        options={FORMATS}
        value={format}
        onChange={setFormat}
      />
      {isPage ? (
        <p>{t("open.export.html")}</p>
      ) : (
        <Field label={t("open.export.text")}>
          <textarea rows={5} readOnly value={text} ref={field} />
        </Field>
      )}
      {notes.length > 0 && <p class="muted small-print">{sentences(...notes)}</p>}
      <div class="actions">
        <p role="status" class="muted small-print">
          {failure || outcome}
        </p>
        <Button
          kind={isPage ? "primary" : ""}
          disabled={!file}
          onClick={() => file && saveFile(file)}
        >
          {t("open.export.download")}
        </Button>
        {!isPage && (
          <Button kind="primary" disabled={!text} onClick={copy}>
            {t("open.export.copy")}
          </Button>
        )}
      </div>
    </div>
  );
}
