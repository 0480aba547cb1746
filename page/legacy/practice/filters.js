/** Choosing which puzzles to be given. The choice is kept in the address. */

import { href } from "../../shell/router";
import { idsUnder, t } from "../../shell/words";
import { h } from "../shell/dom.js";

/** @typedef {import("../../shell/routes").Routes["GET /practice"]["args"]} Wanted */

const GRADES = ["easy", "medium", "hard"];
const ENDGAMES = "endgames";

export class Filters {
  #subject;
  #grade;

  /**
   * @param {URLSearchParams} params
   * @param {() => unknown} onChange
   */
  constructor(params, onChange) {
    const motifs = idsUnder("motif").map((name) => [name, t(`motif.${name}`)]);
    // Older links name a habit, which has the name of its first motif.
    const asked = params.get("motif") ?? params.get("habit");
    this.#subject = select(
      [["", t("practice.any")], [ENDGAMES, t("practice.endgames")], ...motifs],
      params.get(ENDGAMES) ? ENDGAMES : asked,
    );
    this.#grade = select(
      [["", t("practice.my_level")], ...GRADES.map((name) => [name, t(`practice.grade.${name}`)])],
      params.get("grade"),
    );
    const onchange = () => {
      const { motif, grade, endgames } = this.wanted;
      const address = href("practice", { motif, grade, endgames: endgames ? "1" : null });
      history.replaceState(null, "", address);
      onChange();
    };
    this.element = h(
      "div",
      { class: "pair", onchange },
      h("label", { class: "field" }, h("span", {}, t("practice.subject")), this.#subject),
      h("label", { class: "field" }, h("span", {}, t("practice.difficulty")), this.#grade),
    );
  }

  get wanted() {
    const [subject, grade] = [this.#subject.value || null, this.#grade.value || null];
    const endgames = subject === ENDGAMES;
    return /** @type {Wanted} */ ({ motif: endgames ? null : subject, grade, endgames });
  }
}

/**
 * @param {string[][]} options Each a value and its label.
 * @param {string | null} chosen
 */
function select(options, chosen) {
  const option = (/** @type {string[]} */ [value, label]) =>
    h("option", { value, selected: value === chosen }, label);
  return h("select", {}, ...options.map(option));
}
