/** The explorer, at the position on the board. */

import { pathTo } from "../../ui/frames";
import { Explorer, SOURCES } from "../../ui/openings/explorer";
import type { OpenStudy } from "./model";

interface Props {
  study: OpenStudy;
  source: string;
  onSource: (source: string) => void;
}

export function Openings({ study, source, onSource }: Props) {
  const { start, frames } = study.view.value;
  const comments = pathTo(frames, study.at.value)
    .filter((at) => frames[at].comment)
    .map((at) => [study.lines.value[at], frames[at].comment]);
  return (
    <Explorer
      source={SOURCES.find((name) => name === source) ?? "book"}
      onSource={onSource}
      start={start}
      moves={study.line}
      turn={study.frame.position.turn}
      comments={Object.fromEntries(comments)}
      onPlay={study.play}
    />
  );
}
