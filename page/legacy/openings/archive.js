/** The archive in the explorer: adding files, filtering, and the games that reached the position. */

import { call, messageOf } from "../../shell/api";
import { readFiles } from "../../shell/files";
import { labels, sentences, t } from "../../shell/words";
import { refill } from "../coach/parts.js";
import { button, confirmed, fileButton } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { treeHref } from "./tree-address.js";

/** @import { ExplorerView, ListedGame } from "../../shell/routes" */

const LARGEST_FILES_MB = 64;
const LAST_YEAR = 9999;

/** What is typed in the filters. It lasts while one game after another is opened. */
const typed = { player: "", event: "", since: "", until: "" };
/** The last import, which goes on if the player leaves. @type {Promise<HTMLElement[]> | null} */
let importing = null;

/**
 * Begin to add files to the archive. The explorer tells how it went, when it is next shown.
 * @param {File[]} files
 */
export function addToArchive(files) {
  const paragraphs = (/** @type {string[]} */ texts, kind = "") =>
    texts.map((text) => h("p", { class: kind }, text));
  const before = importing;
  importing = readFiles(files, LARGEST_FILES_MB)
    .then(async (file) => {
      await before;
      const { notes, errors } = await call("POST /archive", { file, name: files[0].name });
      return [...paragraphs(errors, "error"), ...paragraphs(notes)];
    })
    .catch((error) => paragraphs([messageOf(error)], "error"));
}

export class ArchivePanel {
  filters = h("div", { class: "archive-filters", hidden: true });
  games = h("div", { class: "archive", hidden: true });
  #list = h("ol", { class: "listed" });
  #more = h("div");
  #holds = h("p", { class: "muted small-print" });
  #report = h("div", { class: "report small-print", role: "status", tabindex: -1 });
  #clear = button(t("archive.clear"), () => this.#empty(), "quiet small");
  #changes;
  #onChange;

  /** @param {() => unknown} onChange Called when the filters or the games have changed. */
  constructor(onChange) {
    this.#onChange = onChange;
    const add = fileButton(t("archive.add"), (...files) => this.add(files), true);
    add.querySelector("button")?.classList.add("small");
    this.#changes = h("div", { class: "actions" }, add, this.#clear);
    const names = /** @type {(keyof typeof typed)[]} */ (Object.keys(typed));
    fill(this.filters, ...names.map((name) => this.#field(name)));
    fill(this.games, this.#list, this.#more, this.#holds, this.#changes, this.#report);
    this.#follow();
  }

  /** The filters, as the explorer's route takes them. A year counts once it is whole. */
  get filter() {
    const year = (/** @type {string} */ text) => Number(text.normalize("NFKC").match(/^\d{4}$/));
    const { player, event, since, until } = typed;
    return { player, event, since: year(since), until: year(until) || LAST_YEAR };
  }

  /** @param {File[]} files */
  add(files) {
    addToArchive(files);
    this.#follow();
  }

  /**
   * @param {ExplorerView} view
   * @param {(offset: number) => Promise<ExplorerView>} fetchFrom
   */
  show(view, fetchFrom) {
    const { archive } = view;
    this.games.hidden = !archive;
    this.filters.hidden = !archive?.games;
    if (!archive) return;
    const { games, most, can_change } = archive;
    this.#changes.hidden = !can_change;
    this.#clear.hidden = !games;
    const holds = games ? t("archive.holds", { count: games }) : t("archive.none");
    const advice = can_change && !games && t("archive.how");
    fill(this.#holds, sentences(holds, advice, most !== null && t("archive.limit", { most })));
    fill(this.#list);
    this.#append(view, fetchFrom);
  }

  /**
   * Leave only the buttons, so that a damaged archive can be emptied.
   * @param {boolean} shown
   */
  showFault(shown) {
    this.games.hidden = !shown;
    this.#clear.hidden = false;
    for (const part of [this.#list, this.#more, this.#holds]) fill(part);
  }

  /**
   * @param {ExplorerView} view
   * @param {(offset: number) => Promise<ExplorerView>} fetchFrom
   */
  #append({ listed, more }, fetchFrom) {
    this.#list.append(...listed.map(item));
    const next = () =>
      fetchFrom(this.#list.childElementCount).then(
        (view) => this.#append(view, fetchFrom),
        () => {}, // The board has moved on, or the page is saying that the server is away.
      );
    refill(this.#more, more && button(t("shell.show_more"), next, "quiet small"));
  }

  async #follow() {
    const followed = importing;
    if (!followed) return;
    fill(this.#report, t("archive.adding"));
    const report = await followed;
    if (followed !== importing || !this.games.isConnected) return;
    importing = null;
    fill(this.#report, ...report);
    this.#onChange();
  }

  async #empty() {
    if (!(await confirmed(t("archive.clear_title"), t("archive.clear_text"), t("archive.clear"))))
      return;
    fill(this.#report, await call("DELETE /archive", {}).then(() => "", messageOf));
    this.#onChange();
  }

  /** @param {keyof typeof typed} name */
  #field(name) {
    const isYear = name === "since" || name === "until";
    const input = h("input", {
      value: typed[name],
      inputmode: isYear && "numeric",
      maxlength: isYear ? 4 : 200,
      autocomplete: "off",
      oninput: () => {
        typed[name] = input.value;
        this.#onChange();
      },
    });
    return h("label", { class: "field" }, h("span", {}, t(`archive.filter.${name}`)), input);
  }
}

/** @param {ListedGame} game */
function item({ black, white, event, date, result, move, start, moves, at }) {
  const tree = { start, lines: [moves], details: { black, white, event, date } };
  const link = h(
    "a",
    { href: treeHref(tree, { at: String(at), explore: "archive" }) },
    h("strong", {}, move && `${move} `),
    h(
      "span",
      {},
      `${black || "?"} – ${white || "?"} `,
      h("small", { class: "muted" }, `${labels(event, date)} `),
    ),
    h("span", { class: "muted" }, result),
  );
  return h("li", {}, link);
}
