/** What the analysis board can draw over the squares. Each overlay is also put into words. */

import { sentences, sideName, t } from "../../shell/words";
import { signed } from "../coach/frames.js";

/**
 * @typedef {import("../../shell/routes").Overlays} Features
 * @typedef {import("../coach/frames.js").Marks} Marks
 * @typedef {import("../../board/board").Mark} Mark
 * @typedef {import("../../shell/routes").MoveValue} Value
 * @typedef {{features: Features, values: Value[], turn: string}} Subject
 * @typedef {{title: string, draw: (subject: Subject) => {marks: Marks, text: string}}} Overlay
 */

/** @type {Record<string, Overlay>} */
export const OVERLAYS = {
  values: {
    title: t("analysis.values.title"),
    draw({ values, turn }) {
      const marks = values.map(({ move, score, exact }) => [
        move,
        {
          kind: `value ${score === values[0].score ? "foremost" : ""}`,
          text: signed(score),
          label: t(exact ? "analysis.values.proven" : "analysis.values.about", {
            score: signed(score),
          }),
        },
      ]);
      const text = t("analysis.values.legend", { side: sideName(turn) });
      return { marks: Object.fromEntries(marks), text: values.length ? text : "" };
    },
  },
  stable: {
    title: t("analysis.stable.title"),
    draw({ features: { stable } }) {
      const held = (/** @type {string} */ color) =>
        Object.values(stable).filter((owner) => owner === color).length;
      return {
        marks: marksOf(stable, () => ({
          kind: "stable",
          text: "◆",
          label: t("analysis.stable.mark"),
        })),
        text: t("analysis.stable.legend", { black: held("black"), white: held("white") }),
      };
    },
  },
  risky: {
    title: t("analysis.risky.title"),
    draw({ features: { risky } }) {
      const squares = Object.keys(risky).sort();
      return {
        marks: marksOf(risky, (text) => ({
          kind: `risky ${text}`,
          text,
          label: t("analysis.risky.mark", { letter: text }),
        })),
        text: squares.length ? t("analysis.risky.legend", { squares }) : t("analysis.risky.none"),
      };
    },
  },
  mobility: {
    title: t("analysis.mobility.title"),
    draw({ features: { replies, mobility } }) {
      const fewest = Math.min(...Object.values(replies));
      const now = t("analysis.mobility.now", { count: mobility.black, white: mobility.white });
      return {
        marks: marksOf(replies, (count) => ({
          kind: `value ${count === fewest ? "foremost" : ""}`,
          text: String(count),
          label: t("analysis.mobility.mark", { count }),
        })),
        text: sentences(now, t("analysis.mobility.legend")),
      };
    },
  },
  regions: {
    title: t("analysis.regions.title"),
    draw({ features: { regions } }) {
      const parity = (/** @type {string[]} */ region) => (region.length % 2 ? "odd" : "even");
      const marks = regions.flatMap((region) =>
        region.map((square, index) => [
          square,
          {
            kind: `region ${parity(region)}`,
            text: index ? "" : String(region.length),
            label: t(`analysis.regions.${parity(region)}_mark`, { size: region.length }),
          },
        ]),
      );
      const sizes = regions.map((region) =>
        t(`analysis.regions.${parity(region)}`, { size: region.length, square: region[0] }),
      );
      const text = sizes.length
        ? t("analysis.regions.legend", { sizes })
        : t("analysis.regions.none");
      return { marks: Object.fromEntries(marks), text };
    },
  },
  none: { title: t("analysis.no_overlay"), draw: () => ({ marks: {}, text: "" }) },
};

/**
 * @template Feature
 * @param {Record<string, Feature>} features
 * @param {(feature: Feature) => Mark} markOf
 * @returns {Marks}
 */
function marksOf(features, markOf) {
  return Object.fromEntries(
    Object.entries(features).map(([square, feature]) => [square, markOf(feature)]),
  );
}
