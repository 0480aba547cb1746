/** Shows the view that the address names, such as #/record or #/review?moves=f5d6. */

import { messageOf, server } from "./api.js";
import { fill, h } from "./dom.js";

/**
 * @typedef {object} Visit
 * @property {URLSearchParams} params
 * @property {AbortSignal} signal Aborted when the player leaves the view.
 *
 * @typedef {object} View
 * @property {string} path
 * @property {string} title
 * @property {boolean} [nav] Whether it has a link in the navigation bar.
 * @property {() => Promise<{mount: (root: HTMLElement, visit: Visit) => unknown}>} load
 */

/**
 * Return the address of a view. Empty parameters are left out.
 * @param {string} path
 * @param {Record<string, string | null | undefined>} [params]
 */
export function href(path, params = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value) query.set(name, value);
  return `#/${path}${String(query) && `?${query}`}`;
}

/** Show the screen afresh, after its data has changed behind it. */
export function showAgain() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Show a screen, afresh if it is already the one shown.
 * @param {string} address
 */
export function goTo(address) {
  if (location.hash === address) showAgain();
  else location.hash = address;
}

/** @param {View[]} views */
export function startRouter(views) {
  const main = /** @type {HTMLElement} */ (document.getElementById("view"));
  const nav = /** @type {HTMLElement} */ (document.getElementById("nav"));
  let leaving = new AbortController();

  async function route() {
    const [, path, query] = location.hash.match(/^#\/([^?]*)\??(.*)$/) ?? [];
    const view = views.find((candidate) => candidate.path === path) ?? views[0];
    leaving.abort();
    leaving = new AbortController();
    const { signal } = leaving;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    document.title = view === views[0] ? "Outflank" : `${view.title} · Outflank`;
    fill(nav, ...views.filter((other) => other.nav).map((other) => link(other, other === view)));
    const root = h("div");
    fill(main, root);
    try {
      const { mount } = await view.load();
      if (!signal.aborted) await mount(root, { params: new URLSearchParams(query), signal });
    } catch (error) {
      if (signal.aborted) return;
      fill(
        root,
        h("div", { class: "sheet" }, h("h1", {}, view.title), h("p", {}, messageOf(error))),
      );
      // A browser remembers a module that failed to load, so only a reload tries again.
      server.addEventListener("back", () => location.reload(), { signal });
    }
  }

  addEventListener("hashchange", () => {
    route();
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  });
  route();
}

/**
 * @param {View} view
 * @param {boolean} current
 */
function link(view, current) {
  return h("a", { href: href(view.path), "aria-current": current && "page" }, view.title);
}
