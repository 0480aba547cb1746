/** Copying or downloading a position, or a whole game with its moves numbered, as a picture. */

import { useState } from "preact/hooks";
import { saveFile } from "../../shell/files";
import { useStateFor } from "../../shell/hooks";
import { useView } from "../../shell/views";
import { t } from "../../shell/words";
import { Button } from "../buttons";
import { Choice, Switch, TextField } from "../fields";
import { SvgImage, svgFile } from "../svg-image";
import { pngOf } from "./pictures";
import "./files.css";

interface Props {
  start: string | null;
  /** The moves that lead to the position, and those of the whole game that it is in. */
  position: string;
  game: string;
}

export function DiagramWriter({ start, position, game }: Props) {
  const [numbers, setNumbers] = useState(false);
  const [monochrome, setMonochrome] = useState(false);
  const [values, setValues] = useState(false);
  const [typed, setTyped] = useState("");
  // A square that is still being typed is no mistake.
  const marks = typed.normalize("NFKC").match(/[^\s,]{2,}/g) ?? [];
  const asked = { start, moves: numbers ? game : position, numbers, monochrome, values, marks };
  const { view, latest, error } = useView("POST /diagram", asked);
  const text = latest?.svg ?? "";
  const svg = svgFile(text);
  const [outcome, setOutcome] = useStateFor(view, "");

  async function copy(write: (clipboard: Clipboard) => Promise<void>) {
    try {
      await write(navigator.clipboard);
      setOutcome(t("open.export.copied"));
    } catch {
      setOutcome(t("diagram.not_copied")); // A page shared over plain HTTP has no clipboard.
    }
  }
  // Safari lets only the press itself write, so the picture is promised.
  const copyPng = () => copy((it) => it.write([new ClipboardItem({ "image/png": pngOf(svg) })]));
  const button = (label: string, onClick: () => unknown, kind = "") => (
    <Button kind={`small ${kind}`} idle={!view} onClick={onClick}>
      {label}
    </Button>
  );
  const download = t("open.export.download");
  return (
    <div class="diagram-writer stack close">
      <div class="preview" aria-busy={!view && !error}>
        {text && <SvgImage svg={text} alt={t("diagram.title")} />}
      </div>
      <Choice
        label={t("diagram.of")}
        value={numbers}
        options={[
          [false, t("diagram.position")],
          [true, t("diagram.game")],
        ]}
        onChange={setNumbers}
        tabs
      />
      <div class="spread">
        <Switch label={t("diagram.monochrome")} value={monochrome} onChange={setMonochrome} />
        <Switch label={t("diagram.values")} value={values} onChange={setValues} />
      </div>
      <TextField
        label={t("diagram.marks")}
        placeholder={t("diagram.marks_example")}
        value={typed}
        onChange={setTyped}
      />
      <div class="pairs">
        {button(t("diagram.copy"), copyPng, "primary")}
        {button(`${download} PNG`, async () =>
          saveFile({ name: "diagram.png", blob: await pngOf(svg) }),
        )}
        {button(t("diagram.copy_svg"), () => copy((it) => it.writeText(text)))}
        {button(`${download} SVG`, () => saveFile({ name: "diagram.svg", blob: svg }))}
      </div>
      <p role="status" class={error ? "error" : "muted small-print"}>
        {error?.message ?? outcome}
      </p>
    </div>
  );
}
