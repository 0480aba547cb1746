/** The button that turns a board round, to see it from the other side. */

import { t } from "../../shell/words";
import { announce } from "./dom.js";
import { iconButton } from "./icons.js";

/** @param {import("./board.js").Board} board */
export function turnButton(board) {
  const element = iconButton("turn", t("board.turn"), () => {
    board.turn();
    element.setAttribute("aria-pressed", String(board.turned));
    announce(t(board.turned ? "board.turned" : "board.turned_back"));
  });
  element.setAttribute("aria-pressed", "false");
  return element;
}
