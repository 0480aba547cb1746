/** Who is in a room, and their challenges. */

import { call } from "../../shell/api";
import { href } from "../../shell/router";
import { t } from "../../shell/words";
import { button, confirmed } from "../shell/controls.js";
import { announce, h } from "../shell/dom.js";
import { linkButton, region } from "./parts.js";

/** @import { MemberView } from "../../shell/routes" */

/** @param {import("./room.js").Room} room */
export function playersCard({ key, view, act }) {
  const card = region(h("section", { class: "card stack" }), (/** @type {unknown} */ _changes) => {
    const { members, owner, you } = view();
    if (!owner && !you) return [];
    const list = h("ul", { class: "members" }, ...members.map(row));
    const nobody = h("p", { class: "muted" }, t("room.nobody"));
    return [h("h2", {}, t("room.players")), members.length ? list : nobody];
  });
  let challengers = new Set();

  /** @param {MemberView} member */
  function row(member) {
    const { name, number, game, here, challenged, challenges_you } = member;
    const { you, owner, game: own, tournament } = view();
    const other = { ...key, member: number };
    const challenge = () => act(call("POST /rooms/{room_id}/challenge", other));
    const decline = () => act(call("POST /rooms/{room_id}/decline", other));
    async function remove() {
      const title = t("room.remove_title", { name });
      if (!(await confirmed(title, t("room.remove_text"), t("room.remove")))) return;
      await act(call("POST /rooms/{room_id}/remove", other));
    }
    // A friendly game would hold up the next round.
    const free = you && you !== number && !own && !game && (!tournament || tournament.over);
    const controls = [
      game && game !== own && linkButton(t("room.watch"), href("game", { id: game }), "quiet"),
      challenges_you && button(t("together.accept"), challenge, "primary small"),
      challenges_you && button(t("together.decline"), decline, "small"),
      challenged && button(t("together.never_mind"), decline, "quiet small"),
      free && !challenged && !challenges_you && button(t("room.challenge"), challenge, "small"),
      owner && button(t("room.remove"), remove, "quiet small"),
    ].flatMap((control) => (control ? [control] : []));
    for (const control of controls) {
      control.setAttribute(
        "aria-label",
        t("room.of_player", { action: control.textContent ?? "", name }),
      );
    }
    const doing = game ? "playing" : here ? null : "away";
    const state = challenges_you ? "challenges_you" : challenged ? "challenged" : doing;
    return h(
      "li",
      { class: challenges_you ? "calling" : "" },
      h("bdi", {}, number === you ? t("room.you", { name }) : name),
      h("span", { class: "muted" }, state && t(`room.state.${state}`)),
      h("span", { class: "actions" }, ...controls),
    );
  }

  function update() {
    const { members, you, tournament } = view();
    card.show([members, you, tournament?.over]);
    const names = members.filter((member) => member.challenges_you).map((member) => member.name);
    for (const name of names)
      if (!challengers.has(name)) announce(t("room.challenges_you", { name }));
    challengers = new Set(names);
  }

  return { element: card.element, update };
}
