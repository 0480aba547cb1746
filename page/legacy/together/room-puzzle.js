/** One position for everybody in a room: sending it, solving it, and seeing who has. */

import { call, messageOf } from "../../shell/api";
import { isOn } from "../../shell/settings";
import { t } from "../../shell/words";
import { Board } from "../shell/board.js";
import { button, oneAtATime, openDialog } from "../shell/controls.js";
import { announce, fill, h } from "../shell/dom.js";
import { region } from "./parts.js";

/**
 * @import { Solver } from "../../shell/routes"
 * @import { Room } from "./room.js"
 */

/** @param {Room} room */
export function askForPuzzle({ key, adopt }) {
  const text = h("textarea", { rows: 4, spellcheck: "false", placeholder: "f5d6c3d3c4" });
  const problem = h("p", { class: "error", role: "alert" });

  async function send() {
    fill(problem);
    dialog.setAttribute("aria-busy", "true");
    try {
      const { games, errors } = await call("POST /files", { file: new Blob([text.value]) });
      if (!games.length) throw new Error(errors[0]);
      const { start, moves } = games[0];
      adopt(await call("POST /rooms/{room_id}/puzzle", { ...key, start, moves }));
      dialog.close();
    } catch (error) {
      fill(problem, messageOf(error));
      dialog.removeAttribute("aria-busy");
    }
  }

  const dialog = openDialog(
    t("room.puzzle.new"),
    h("label", { class: "field" }, h("span", {}, t("room.puzzle.paste")), text),
    button(t("room.puzzle.send"), send, "primary"),
    problem,
  );
}

/**
 * @param {Room} room
 * @param {AbortSignal} signal
 */
export function puzzleCard({ key, view, act }, signal) {
  const onSquare = oneAtATime((/** @type {string} */ move) => {
    const board = view().puzzle?.position.board;
    return board && act(call("POST /rooms/{room_id}/try", { ...key, board, move }));
  });
  const board = new Board({ onSquare, typeAnywhere: signal });
  const said = h("p", { class: "lead" });
  const solvers = region(h("ul", { class: "members" }), (/** @type {Solver[]} */ all) =>
    all.map(({ name, tries, solved }) => {
      const how = solved ? "solved_in" : tries ? "trying" : "thinking";
      const progress = h(
        "span",
        { class: solved ? "" : "muted" },
        t(`room.puzzle.${how}`, { count: tries }),
      );
      return h("li", { class: solved ? "solved" : "" }, h("bdi", {}, name), progress);
    }),
  );
  const clear = () => act(call("DELETE /rooms/{room_id}/puzzle", key));
  const element = h(
    "section",
    { class: "card room-puzzle" },
    board.element,
    h(
      "div",
      { class: "stack" },
      h("h2", {}, t("room.puzzle.title")),
      said,
      solvers.element,
      view().owner && h("div", {}, button(t("room.puzzle.clear"), clear, "small")),
    ),
  );

  function update() {
    const { puzzle, you } = view();
    element.hidden = !puzzle;
    if (!puzzle) return;
    const { position, tried, solved } = puzzle;
    const move = tried.at(-1);
    /** @type {Record<string, import("../../board/board").Mark>} */
    const marks = {};
    for (const square of tried) marks[square] = { text: "✕", label: t("play.mark.played") };
    if (move && solved) marks[move] = { kind: "ring", text: "✓" };
    const trying = you !== null && !solved;
    board.show({ position, marks, showMoves: trying && isOn("show_moves"), readOnly: !trying });
    const verdict = solved ? "room.puzzle.solved" : "room.puzzle.wrong";
    const text = move ? t(verdict, { move }) : t(`room.puzzle.ask.${position.turn}`);
    if (said.textContent !== text) announce(text);
    fill(said, text);
    solvers.show(puzzle.solvers);
  }

  return { element, update };
}
