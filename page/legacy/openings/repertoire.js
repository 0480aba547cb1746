/** The repertoire screen: each colour's lines, and the ways to add to them and drill them. */

import { COLORS } from "../../board/squares";
import { call, messageOf } from "../../shell/api";
import { readFiles, saveFile } from "../../shell/files";
import { href } from "../../shell/router";
import { sentences, t, tNodes } from "../../shell/words";
import { movesOf } from "../coach/frames.js";
import { disc, linkButton, refill } from "../coach/parts.js";
import { button, confirmed, fileButton } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { chooseOpening } from "./names.js";
import { treeHref } from "./tree-address.js";

/** @import { Color, RepertoireLine } from "../../shell/routes" */

const LARGEST_FILE_MB = 4;

/**
 * @param {HTMLElement} root
 * @param {import("../screen").Visit} visit
 */
export async function mount(root, { signal }) {
  const cards = await Promise.all(COLORS.map((color) => card(color, signal)));
  const explorer = h(
    "a",
    { href: href("analysis", { explore: "book" }) },
    t("repertoire.explorer"),
  );
  fill(
    root,
    h(
      "div",
      { class: "sheet repertoire" },
      h("h1", {}, t("repertoire.title")),
      h("p", { class: "muted" }, ...tNodes("repertoire.about", { explorer })),
      ...cards,
    ),
  );
}

/**
 * @param {Color} color
 * @param {AbortSignal} signal
 */
async function card(color, signal) {
  const standing = h("p", { class: "muted" });
  const outcome = h("p", { role: "status" });
  const list = h("ul", { class: "prepared-lines" });
  const drill = linkButton(t("drill.start"), href("drill", { color }), "primary");

  async function show() {
    const { lines, comments, positions, due } = await call(
      "GET /repertoire/{color}",
      { color },
      signal,
    );
    const counts = sentences(
      t("repertoire.positions", { count: positions }),
      t("drill.due", { count: due }),
    );
    fill(standing, lines.length ? counts : t("repertoire.empty"));
    drill.hidden = !positions;
    whole.hidden = !lines.length;
    refill(list, ...lines.map((line) => item(line, comments, remove)));
  }

  /** @param {() => Promise<unknown>} act Returns what to say, if it is a string. */
  async function change(act) {
    try {
      const said = await act();
      outcome.className = "";
      fill(outcome, typeof said === "string" && said);
      await show();
    } catch (error) {
      outcome.className = "error";
      fill(outcome, messageOf(error));
    }
  }

  const addNamed = async () => {
    const opening = await chooseOpening(t("repertoire.add_named"));
    const moves = opening?.moves;
    return moves && (await call("POST /repertoire/{color}/opening", { color, moves })).text;
  };
  const read = async (/** @type {File[]} */ files) => {
    const file = await readFiles(files, LARGEST_FILE_MB);
    return (await call("POST /repertoire/{color}/file", { color, file })).text;
  };
  const save = async (/** @type {"pgn" | "sgf"} */ format) =>
    saveFile(await call("GET /repertoire/{color}/file", { color, format }));
  /** @param {string} moves With none, every line. */
  const remove = async (moves) => {
    const [title, text] = moves
      ? [t("repertoire.remove_title"), t("repertoire.remove_text", { moves })]
      : [t("repertoire.clear_title"), t("repertoire.clear_text")];
    if (await confirmed(title, text, t("repertoire.remove"))) {
      await change(() => call("DELETE /repertoire/{color}", { color, moves }));
    }
  };
  const whole = h(
    "div",
    { class: "actions" },
    button(
      t("explorer.file.save", { format: "PGN" }),
      () => change(() => save("pgn")),
      "quiet small",
    ),
    button(
      t("explorer.file.save", { format: "SGF" }),
      () => change(() => save("sgf")),
      "quiet small",
    ),
    button(t("repertoire.clear"), () => remove(""), "quiet small"),
  );
  const open = fileButton(t("repertoire.add_file"), (...files) => change(() => read(files)), true);
  open.querySelector("button")?.classList.add("small");
  const named = button(t("repertoire.add_named"), () => change(addNamed), "small");
  await show().catch((error) => fill(standing, messageOf(error)));
  const heading = h("h2", { id: `as-${color}` }, disc(color), t(`repertoire.as.${color}`));
  return h(
    "section",
    { class: "card", "aria-labelledby": heading.id },
    h("div", { class: "heading" }, heading, drill),
    standing,
    h("div", { class: "actions" }, named, open),
    outcome,
    list,
    whole,
  );
}

/**
 * @param {RepertoireLine} line
 * @param {Record<string, string>} all Every comment of the repertoire.
 * @param {(moves: string) => unknown} onRemove
 */
function item({ moves, own, opening }, all, onRemove) {
  const along = Object.entries(all).filter(([line]) => moves.startsWith(line));
  const address = treeHref(
    { lines: [moves], comments: Object.fromEntries(along) },
    { explore: "book" },
  );
  const remove = button(t("repertoire.remove"), () => onRemove(own), "quiet small");
  remove.setAttribute("aria-label", t("repertoire.remove_line", { moves }));
  const text = h("span", {}, movesOf(moves).join(" "));
  return h(
    "li",
    {},
    h("a", { href: address }, h("strong", {}, opening && `${opening} `), text),
    remove,
  );
}
