/** Choosing an opening by its name. */

import { call, messageOf } from "../../shell/api";
import { showFailure } from "../../shell/notices";
import { language, t } from "../../shell/words";
import { openDialog } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";

/** @import { NamedOpening } from "../../shell/routes" */

/**
 * @param {string} title
 * @returns {Promise<NamedOpening | null>}
 */
export async function chooseOpening(title) {
  const address = location.hash;
  const view = await call("GET /openings", {}).catch((error) => showFailure(messageOf(error)));
  if (!view || location.hash.split("?")[0] !== address.split("?")[0]) return null;
  const { openings } = view;
  openings.sort((a, b) => a.label.localeCompare(b.label, language));
  const list = h("div", { class: "opening-list" });
  const search = h("input", { type: "search", autocomplete: "off", oninput: show });
  const form = h(
    "form",
    { onsubmit: chooseFirst },
    h("label", { class: "field" }, h("span", {}, t("explorer.name_search")), search),
  );
  const dialog = openDialog(title, form, list);

  function show() {
    const wanted = fold(search.value).trim();
    const namesOf = (/** @type {NamedOpening} */ each) => [each.english, each.japanese].map(fold);
    const found = openings.filter((each) => namesOf(each).some((name) => name.includes(wanted)));
    // The Tiger itself comes before the openings that are named after it.
    found.sort((a, b) => Number(namesOf(b).includes(wanted)) - Number(namesOf(a).includes(wanted)));
    fill(
      list,
      ...found.map(row),
      !found.length && h("p", { class: "muted" }, t("explorer.no_name")),
    );
  }

  /** @param {NamedOpening} opening */
  function row({ english, japanese, moves }) {
    return h(
      "button",
      { type: "button", onclick: () => dialog.close(moves) },
      h("strong", { lang: "en" }, `${english} `),
      h("span", { lang: "ja" }, `${japanese} `),
      h("small", { class: "muted" }, moves),
    );
  }

  /** @param {Event} event */
  function chooseFirst(event) {
    event.preventDefault();
    list.querySelector("button")?.click();
  }

  show();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  return openings.find(({ moves }) => moves === dialog.returnValue) ?? null;
}

/** @param {string} text */
function fold(text) {
  return text.normalize("NFKC").toLowerCase();
}
