/** The Share dialog: the study as a file, as a diagram or as a link. */

import { useState } from "preact/hooks";
import { call } from "../../shell/api";
import { t } from "../../shell/words";
import { Dialog } from "../../ui/dialog";
import { Choice, Switch } from "../../ui/fields";
import { DiagramWriter } from "../../ui/files/diagram-writer";
import { GameWriter } from "../../ui/files/game-writer";
import { LinkField } from "../../ui/link-card";
import { reviewWhole } from "../../ui/reviewing";
import { linkTo } from "./address";
import type { OpenStudy } from "./model";

interface Props {
  study: OpenStudy;
  /** Whether the player came from the guided review, and so wants that in the file. */
  isReview?: boolean;
}

export function ShareDialog({ study, isReview }: Props) {
  const [tab, setTab] = useState("file");
  const { drawnLine: line, mainLine } = study;
  return (
    <Dialog title={t("study.share.title")} class="hanging">
      <Choice
        label={t("open.export.as")}
        value={tab}
        options={[
          ["file", t("open.export.game")],
          ["diagram", t("diagram.title")],
          ["link", t("open.export.link")],
        ]}
        onChange={setTab}
        tabs
      />
      {tab === "file" && <AsFile study={study} isReview={isReview} />}
      {tab === "diagram" && (
        <DiagramWriter
          start={study.view.value.start}
          position={line}
          game={mainLine.startsWith(line) ? mainLine : line}
        />
      )}
      {tab === "link" && <LinkField label={t("study.share.link")} url={linkTo(study)} />}
    </Dialog>
  );
}

function AsFile({ study, isReview = false }: Props) {
  const [review, setReview] = useState(isReview);
  async function write(format: string, signal: AbortSignal) {
    const asked = { study_id: await study.kept(), format, review };
    const { start, given } = study.view.value;
    if (review) await reviewWhole({ start, moves: study.mainLine, given }, signal);
    const { notes } = await call("GET /studies/{study_id}/left-out", asked, signal);
    return { file: await call("GET /studies/{study_id}/file", asked, signal), notes };
  }
  return (
    <>
      {study.end > 0 && (
        <Switch label={t("open.export.review")} value={review} onChange={setReview} />
      )}
      <GameWriter
        write={write}
        first={isReview ? "html" : "pgn"}
        variant={String(review)}
        waiting={review ? t("review.reviewing") : ""}
      />
    </>
  );
}
