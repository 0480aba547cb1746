/** What the analysis board can draw over the squares. Each overlay is also put into words. */

import { signed } from "../coach/frames.js";
import { capital, plural } from "../shell/dom.js";

/**
 * @typedef {import("../coach/frames.js").Facts} Facts
 * @typedef {import("../coach/frames.js").Marks} Marks
 * @typedef {import("../board/board.js").Mark} Mark
 * @typedef {{move: string, score: number, exact: boolean, line: string}} Value
 * @typedef {{facts: Facts, values: Value[], turn: string}} Subject
 * @typedef {{title: string, draw: (subject: Subject) => {marks: Marks, text: string}}} Overlay
 */

/** @type {Record<string, Overlay>} */
export const OVERLAYS = {
  values: {
    title: "Values",
    draw({ values, turn }) {
      const marks = values.map(({ move, score, exact }) => [
        move,
        {
          kind: `value ${score === values[0].score ? "foremost" : ""}`,
          text: signed(score),
          label: `${exact ? "proven" : "about"} ${signed(score)}`,
        },
      ]);
      const text = `Each number is ${capital(turn)}’s final margin in discs after that move.`;
      return { marks: Object.fromEntries(marks), text: values.length ? text : "" };
    },
  },
  stable: {
    title: "Stable",
    draw({ facts: { stable } }) {
      const held = (/** @type {string} */ color) =>
        Object.values(stable).filter((owner) => owner === color).length;
      return {
        marks: marksOf(stable, () => ({ kind: "stable", text: "◆", label: "stable" })),
        text: `Proven never to flip again: ${held("black")} black and ${held("white")} white.`,
      };
    },
  },
  risky: {
    title: "Risky",
    draw({ facts: { risky } }) {
      const squares = Object.keys(risky).sort().join(", ");
      return {
        marks: marksOf(risky, (text) => ({ kind: `risky ${text}`, text, label: `${text}-square` })),
        text: squares ? `Beside an empty corner: ${squares}.` : "No empty square is risky now.",
      };
    },
  },
  mobility: {
    title: "Mobility",
    draw({ facts: { replies, mobility } }) {
      const fewest = Math.min(...Object.values(replies));
      const now = `Black has ${plural(mobility.black, "move")} here, and White ${mobility.white}.`;
      return {
        marks: marksOf(replies, (count) => ({
          kind: `value ${count === fewest ? "foremost" : ""}`,
          text: String(count),
          label: `leaves ${plural(count, "move")}`,
        })),
        text: `${now} Each number is how many replies that move leaves.`,
      };
    },
  },
  regions: {
    title: "Regions",
    draw({ facts: { regions } }) {
      const parity = (/** @type {string[]} */ region) => (region.length % 2 ? "odd" : "even");
      const marks = regions.flatMap((region) =>
        region.map((square, index) => [
          square,
          {
            kind: `region ${parity(region)}`,
            text: index ? "" : String(region.length),
            label: `${parity(region)} region of ${region.length}`,
          },
        ]),
      );
      const sizes = regions.map((region) => `${region.length} at ${region[0]} (${parity(region)})`);
      const text = sizes.length ? `Empty regions: ${sizes.join(", ")}.` : "No square is empty.";
      return { marks: Object.fromEntries(marks), text };
    },
  },
  none: { title: "None", draw: () => ({ marks: {}, text: "" }) },
};

/**
 * @template Fact
 * @param {Record<string, Fact>} facts
 * @param {(fact: Fact) => Mark} markOf
 * @returns {Marks}
 */
function marksOf(facts, markOf) {
  return Object.fromEntries(Object.entries(facts).map(([square, fact]) => [square, markOf(fact)]));
}
