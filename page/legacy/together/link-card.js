/** A link to give to somebody: as text to copy, and as a QR code. */

import { call } from "../../shell/api";
import { copyFrom } from "../../shell/clipboard";
import { t } from "../../shell/words";
import { button } from "../shell/controls.js";
import { fill, h, svg } from "../shell/dom.js";

const THIS_COMPUTER = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
const QUIET_ZONE = 4; // The modules of white that a reader needs round the code.

/**
 * @param {string} label
 * @param {string} hash The address within the page.
 * @param {string[] | null} network The server's addresses for other devices.
 */
export function linkCard(label, hash, network) {
  const isLocal = network !== null && THIS_COMPUTER.test(location.hostname);
  const bases = isLocal && network.length ? network : [location.origin + location.pathname];
  const [url, ...others] = bases.map((base) => base + hash);
  const field = h("input", {
    readonly: true,
    value: url,
    onfocus: ({ target }) => target.select(),
  });
  const outcome = h("span", { role: "status", class: "muted" });
  const copy = async () =>
    fill(outcome, t((await copyFrom(field)) ? "open.export.copied" : "open.export.selected"));
  const share = () => navigator.share?.({ url }).catch(() => {});
  const code = h("div", { class: "qr" });
  // The link works without its code.
  call("GET /qr", { text: url }).then(
    ({ rows }) => fill(code, qrCode(rows)),
    () => code.remove(),
  );
  return h(
    "div",
    { class: "link-card" },
    h("label", { class: "field" }, h("span", {}, label), field),
    h(
      "div",
      { class: "actions" },
      button(t("together.copy"), copy, "primary small"),
      "share" in navigator && button(t("together.share"), share, "small"),
      outcome,
    ),
    isLocal &&
      !network.length &&
      h(
        "p",
        { class: "not-shared" },
        t("together.not_shared"),
        h("code", {}, "outflank serve --host 0.0.0.0"),
      ),
    code,
    others.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("together.other_addresses")),
        ...others.map((other) => h("code", {}, other)),
      ),
  );
}

/** @param {string[]} rows */
function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { viewBox, role: "img", "aria-label": t("together.qr") };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}
