/** The score: each side's name, discs on the board and, in Reversi, discs in hand. */

import { COLORS } from "../board/squares.js";
import { capital, h } from "../shell/dom.js";

/**
 * @param {import("./game.js").Game} game
 * @param {import("./game.js").Position} position The one on the board, which may be an earlier one.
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
        name !== capital(color) && h("span", { class: "unseen" }, ` (${color}) `),
        position.supply && h("span", { class: "supply" }, `${position.supply[color]} in hand`),
      ),
      h("span", { class: "count" }, String(position.counts[color])),
    );
  });
}
