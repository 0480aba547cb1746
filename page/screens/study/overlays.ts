/** What can be drawn over the squares. Each overlay is also put into words. */

import type { Mark, Marks } from "../../board/board";
import type { MoveValue, Overlays, PositionView } from "../../shell/routes";
import { useView } from "../../shell/views";
import { labels, sentences, sideName, t } from "../../shell/words";
import { signed } from "../../ui/frames";

export const OVERLAYS = [
  "values",
  "people",
  "stable",
  "risky",
  "mobility",
  "regions",
  "none",
] as const;
type Overlay = (typeof OVERLAYS)[number];

/** Ratings on the opponents' scale. With none, the model is of tournament players. */
export const STRENGTHS = {
  beginner: 500,
  casual: 1100,
  club: 1700,
  strong: 2300,
  tournament: null,
};
export type Strength = keyof typeof STRENGTHS;

interface Drawn {
  marks: Marks;
  legend: string;
}

/** Return an overlay's marks, with a ring round the move that was `played`, and its legend. */
export function useOverlay(
  overlay: Overlay,
  strength: Strength,
  { board, turn }: PositionView,
  values: MoveValue[],
  played: string | null,
): Drawn {
  const ofFacts = overlay in OF_FACTS ? OF_FACTS[overlay as keyof typeof OF_FACTS] : null;
  const facts = useView("GET /study/overlays", ofFacts && { board });
  const rating = STRENGTHS[strength];
  const people = useView("GET /study/chances", overlay === "people" ? { board, rating } : null);
  let drawn: Drawn = { marks: {}, legend: (facts.error ?? people.error)?.message ?? "" };
  if (overlay === "values" && values.length) drawn = ofValues(values, turn);
  if (people.view) drawn = ofChances(people.view.chances);
  if (facts.view && ofFacts) drawn = ofFacts(facts.view);
  if (played && overlay !== "none") {
    const { kind = "", text, label } = drawn.marks[played] ?? {};
    drawn.marks[played] = { kind: `${kind} next`, text, label: labels(label, t("study.played")) };
  }
  return drawn;
}

function ofValues(values: MoveValue[], turn: string): Drawn {
  const byMove = Object.fromEntries(values.map((value) => [value.move, value]));
  return {
    marks: marksOf(byMove, ({ score, exact }) => {
      const label = t(`study.values.${exact ? "proven" : "about"}`, { score: signed(score) });
      const mark = figure(signed(score), score === values[0].score, label);
      return { ...mark, kind: `${mark.kind} ${exact ? "exact" : ""}` };
    }),
    legend: t("study.values.legend", { side: sideName(turn) }),
  };
}

function ofChances(chances: Record<string, number>): Drawn {
  const most = Math.max(...Object.values(chances));
  return {
    marks: marksOf(chances, (percent) =>
      figure(`${percent}%`, percent === most, t("study.people.mark", { percent })),
    ),
    legend: t("study.people.legend"),
  };
}

const OF_FACTS = {
  stable({ stable }: Overlays): Drawn {
    const held = (color: string) => Object.values(stable).filter((each) => each === color).length;
    return {
      marks: marksOf(stable, () => ({ kind: "stable", text: "◆", label: t("study.stable.mark") })),
      legend: t("study.stable.legend", { black: held("black"), white: held("white") }),
    };
  },

  risky({ risky }: Overlays): Drawn {
    const squares = Object.keys(risky).sort();
    return {
      marks: marksOf(risky, (letter) => ({
        kind: `risky ${letter}`,
        text: letter,
        label: t("study.risky.mark", { letter }),
      })),
      legend: squares.length ? t("study.risky.legend", { squares }) : t("study.risky.none"),
    };
  },

  mobility({ replies, mobility }: Overlays): Drawn {
    const fewest = Math.min(...Object.values(replies));
    const now = t("study.mobility.now", { count: mobility.black, white: mobility.white });
    return {
      marks: marksOf(replies, (count) =>
        figure(String(count), count === fewest, t("study.mobility.mark", { count })),
      ),
      legend: sentences(now, t("study.mobility.legend")),
    };
  },

  regions({ regions }: Overlays): Drawn {
    const marks: Marks = {};
    const sizes = regions.map((region) => {
      const [size, parity] = [region.length, region.length % 2 ? "odd" : "even"];
      const label = t(`study.regions.${parity}_mark`, { size });
      for (const square of region) {
        marks[square] = {
          kind: `region ${parity}`,
          text: square === region[0] ? `${size}` : "",
          label,
        };
      }
      return t(`study.regions.${parity}`, { size, square: region[0] });
    });
    const legend = sizes.length ? t("study.regions.legend", { sizes }) : t("study.regions.none");
    return { marks, legend };
  },
};

function figure(text: string, isForemost: boolean, label: string): Mark {
  return { kind: isForemost ? "figure foremost" : "figure", text, label };
}

function marksOf<Fact>(facts: Record<string, Fact>, markOf: (fact: Fact) => Mark): Marks {
  return Object.fromEntries(Object.entries(facts).map(([square, fact]) => [square, markOf(fact)]));
}
