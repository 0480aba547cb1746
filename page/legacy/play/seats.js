/** The score: each side's name, discs on the board and, in Reversi, discs in hand. */

import { COLORS } from "../../board/squares";
import { colorName, sideName, t } from "../../shell/words";
import { h } from "../shell/dom.js";

/**
 * @param {Pick<import("../../shell/routes").GameView, "result" | "position" | "names">} game
 * @param {import("../../board/squares").Position} position The one on the board, which may be an earlier one.
 */
export function seats(game, position) {
  const ended = game.result && position === game.position;
  return COLORS.map((color) => {
    const active = ended ? game.result?.winner === color : position.turn === color;
    const name = game.names[color];
    return h(
      "div",
      { class: `seat ${active ? "active" : ""}`, "data-color": color },
      h("span", { class: `disc ${color}` }),
      h(
        "span",
        { class: "who" },
        h("bdi", { class: "name", title: name }, name),
        name !== sideName(color) && h("span", { class: "unseen" }, ` (${colorName(color)}) `),
        position.supply &&
          h("span", { class: "supply" }, t("play.in_hand", { count: position.supply[color] })),
      ),
      h("span", { class: "count" }, String(position.counts[color])),
    );
  });
}
