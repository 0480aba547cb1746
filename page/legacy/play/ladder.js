/** The whole ladder: every opponent, whom the player has beaten, and where the player stands. */

import { levelName, t } from "../../shell/words";
import { openDialog } from "../shell/controls.js";
import { h } from "../shell/dom.js";

/** @import { LadderView, RungView } from "../../shell/routes" */

/**
 * Show the ladder, strongest at the top, opened at the suggested opponent.
 * @param {LadderView} ladder
 * @param {(level: string) => unknown} onPick
 */
export function openLadder({ opponents, suggested, rating }, onPick) {
  const pick = (/** @type {string} */ level) => {
    dialog.close();
    onPick(level);
  };
  const rungs = opponents.map((rung) => rungOf(rung, rung.level === suggested, pick));
  if (rating) {
    const below = opponents.filter((rung) => rung.rating <= rating.value).length;
    rungs.splice(below, 0, h("li", { class: "you" }, t("ladder.you", { rating: rating.value })));
  }
  const beaten = opponents.filter((rung) => rung.beaten).length;
  const dialog = openDialog(
    t("ladder.title"),
    h("p", { class: "muted" }, t("ladder.progress", { beaten, all: opponents.length })),
    h("ul", { class: "rungs" }, ...rungs.reverse()),
    h("p", { class: "muted small-print" }, t("ladder.own_scale")),
  );
  dialog.classList.add("ladder");
  const first = /** @type {HTMLElement} */ (dialog.querySelector(`[data-level="${suggested}"]`));
  first.scrollIntoView({ block: "center" });
  first.focus({ preventScroll: true });
}

/**
 * @param {RungView} rung
 * @param {boolean} suggested
 * @param {(level: string) => void} pick
 */
function rungOf({ level, rating, beaten }, suggested, pick) {
  const kind = `rung ${beaten ? "beaten" : ""} ${suggested ? "suggested" : ""}`;
  const name = h(
    "span",
    { class: "name" },
    levelName(level),
    beaten && h("small", { class: "won" }, ` ${t("ladder.beaten")}`),
    suggested && h("small", {}, ` ${t("ladder.suggested")}`),
  );
  const parts = [
    h("span", { class: "tick", "aria-hidden": "true" }),
    name,
    h("span", { class: "rating" }, ` ${rating} `),
    h("span", { class: "style" }, t(`opponents.style.${level}`)),
  ];
  const onclick = () => pick(level);
  const attributes = { type: "button", class: kind, "data-level": level, onclick };
  return h("li", {}, h("button", attributes, ...parts));
}
