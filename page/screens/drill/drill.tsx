/** The drill: play your repertoire's moves, against the replies that people choose. */

import { useLayoutEffect } from "preact/hooks";
import { COLORS } from "../../board/squares";
import { call } from "../../shell/api";
import { useStateFor } from "../../shell/hooks";
import { href, type ScreenProps, showAgain } from "../../shell/router";
import type { DrillView, Frame } from "../../shell/routes";
import { useView } from "../../shell/views";
import { sentences, t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Exercise, type Step } from "../../ui/exercise";
import { lit } from "../../ui/frames";
import { PlayOnButton } from "../../ui/links";
import { Pending } from "../../ui/pending";
import { noteDone } from "../../ui/today";
import "./drill.css";

export default function Drill({ params }: ScreenProps) {
  const color = COLORS.find((each) => each === params.get("color")) ?? null;
  const against = params.get("against") ?? "";
  const counted = useView("GET /drills", {});
  const positions = counted.view?.positions;
  const begun = useView("POST /drills", positions ? { color, against } : null);
  useLayoutEffect(() => {
    if (positions === 0) location.replace(href("repertoire"));
  }, [positions]);
  if (!begun.view) return <Pending of={positions ? begun : counted} />;
  return <Line first={begun.view} against={against} />;
}

function Line({ first, against }: { first: DrillView; against: string }) {
  const start = { drill: first, board: first.frames.at(-1) as Frame, misses: 0 };
  const [{ drill, board, misses }, setState] = useStateFor(first, start);
  const { color, moves } = drill;

  async function judge(move: string | null, _: unknown, signal: AbortSignal): Promise<Step> {
    const asked = { color, moves, move: move ?? "", against };
    const view = await call("POST /drills/answer", asked, signal);
    const { expected } = view;
    const missed = misses + Number(expected.length > 0);
    setState({ drill: view, board: view.frames.at(-1) ?? board, misses: missed });
    if (!expected.length) return stepOf(view, missed, t("drill.right"));
    const scenes = [{ position: board.position, move: board.move, marks: lit(expected) }];
    const text = t("drill.missed", { move: move ?? "", expected });
    return { ...stepOf(view, missed), scenes, text, tone: "mistake" };
  }

  const exits = (
    <>
      <Button kind="primary" onClick={showAgain}>
        {t("drill.next")}
      </Button>
      <PlayOnButton moves={moves} color={color} />
      <Button kind="small" href={href("analysis", { moves, explore: "book" })}>
        {t("drill.explore")}
      </Button>
    </>
  );
  return (
    <Exercise
      id={first.moves}
      class="drill"
      title={against ? t("drill.against", { name: against }) : t("drill.title")}
      aside={
        <Button kind="small" href={href("repertoire")}>
          {t("repertoire.title")}
        </Button>
      }
      first={stepOf(first, 0)}
      judge={judge}
      onDone={() => noteDone("puzzle")}
      exits={(phase) => phase === "done" && exits}
    >
      <p class="muted small-print">{drill.opening}</p>
      <p class="muted small-print">{t("drill.due", { count: drill.due })}</p>
    </Exercise>
  );
}

function stepOf(view: DrillView, misses: number, praise = ""): Step {
  const { color, frames, chosen, comments, ended } = view;
  const steered = chosen.length > 0 && t("drill.chosen", { moves: chosen });
  return {
    scenes: frames,
    next: ended ? "done" : "ask",
    showMoves: true,
    lead: ended ? t("drill.end_of_line") : t(`drill.you_play.${color}`),
    text: ended
      ? t(misses ? "drill.ended_with_misses" : "drill.ended")
      : sentences(praise, steered, t("drill.question")),
    more: comments.map((text) => <blockquote key={text}>{text}</blockquote>),
  };
}
