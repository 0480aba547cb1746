/** The explorer, at the position on the board. */

import { Explorer, SOURCES } from "../../ui/openings/explorer";
import type { OpenStudy } from "./model";

interface Props {
  study: OpenStudy;
  source: string;
  onSource: (source: string) => void;
}

export function Openings({ study, source, onSource }: Props) {
  return (
    <Explorer
      source={SOURCES.find((name) => name === source) ?? "book"}
      onSource={onSource}
      start={study.view.value.start}
      moves={study.drawnLine}
      turn={study.frame.position.turn}
      comments={study.comments}
      onPlay={study.play}
    />
  );
}
