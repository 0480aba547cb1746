/** The explorer, at the position on the board. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { Explorer, SOURCES } from "../../legacy/openings/explorer.js";
import { useTask } from "../../shell/hooks";
import { pathTo } from "../../ui/frames";
import type { OpenStudy } from "./model";

interface Props {
  study: OpenStudy;
  source: string;
  onSource: (source: string) => void;
}

export function Openings({ study, source, onSource }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const explorer = useRef<Explorer>(null);
  const { start } = study.view.value;
  useTask((signal) => {
    const made: Explorer = new Explorer({
      source: SOURCES.find((name) => name === source) ?? "book",
      onMove: study.play,
      onChange: () => onSource(made.source),
      signal,
    });
    explorer.current = made;
    root.current?.append(made.element);
  }, []);
  useLayoutEffect(() => {
    const comments = () => {
      const { frames } = study.view.value;
      const path = pathTo(frames, study.at.value).filter((index) => frames[index].comment);
      return Object.fromEntries(
        path.map((at) => [study.lines.value[at], frames[at].comment ?? ""]),
      );
    };
    explorer.current?.show({ start, moves: study.line }, study.frame.position, comments);
  }, [study.line]);
  return <div class="stack" ref={root} />;
}
