/** A room's tournament: beginning it, its round, and the standings. */

import { call, messageOf } from "../../shell/api";
import { saveFile } from "../../shell/files";
import { showFailure } from "../../shell/notices";
import { href } from "../../shell/router";
import { status } from "../../shell/status";
import { language, levelName, t } from "../../shell/words";
import { button, choice, confirmed, openDialog, optionsOf } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { region } from "./parts.js";

/**
 * @import { MeetingView, TournamentView } from "../../shell/routes"
 * @import { Room } from "./room.js"
 */

const MOST_ROUNDS = 15;
const COLUMNS = /** @type {const} */ (["place", "name", "points", "tie_break", "games"]);

/** @param {Room} room */
export function askForTournament({ key, view, adopt }) {
  /** @type {TournamentView["system"]} */
  let system = "swiss";
  const counts = Array.from({ length: MOST_ROUNDS }, (_, index) => String(index + 1));
  const rounds = selectField("rounds", t("room.tournament.usual"), optionsOf(counts, String));
  const levels = status.value.levels[view().rules][view().size];
  const plays = (/** @type {string} */ level) =>
    t("room.tournament.computer", { name: levelName(level) });
  const standIn = selectField("odd", t("room.tournament.bye"), optionsOf(levels, plays));
  const about = h("p", { class: "muted" }, t("room.tournament.about.swiss"));
  const problem = h("p", { class: "error", role: "alert" });
  const systems = optionsOf(["swiss", "round_robin"], (name) => t(`room.tournament.${name}`));

  async function start() {
    const plan = {
      rounds: Number(rounds.select.value) || null,
      stand_in: standIn.select.value || null,
    };
    try {
      adopt(await call("POST /rooms/{room_id}/tournament", { ...key, system, ...plan }));
      dialog.close();
    } catch (error) {
      fill(problem, messageOf(error));
    }
  }

  const dialog = openDialog(
    t("room.tournament.new"),
    choice(t("room.tournament.system"), systems, system, (chosen) => {
      system = chosen === "swiss" ? "swiss" : "round_robin";
      rounds.select.disabled = system !== "swiss";
      fill(about, t(`room.tournament.about.${system}`));
    }),
    about,
    rounds.element,
    standIn.element,
    button(t("room.tournament.start"), start, "primary"),
    problem,
  );
}

/**
 * @param {string} name
 * @param {string} none The label of the first option, whose value is "".
 * @param {[value: string, label: string][]} options
 */
function selectField(name, none, options) {
  const all = [["", none], ...options].map(([value, label]) => h("option", { value }, label));
  const select = h("select", {}, ...all);
  const label = h("span", {}, t(`room.tournament.${name}`));
  return { select, element: h("label", { class: "field" }, label, select) };
}

/** @param {Room} room */
export function tournamentCard({ key, view, act }) {
  const element = h("section", { class: "card stack" });
  const card = region(element, (/** @type {TournamentView | null} */ tournament) => {
    if (!tournament) return [];
    const { round, length, meetings, byes, round_over, over } = tournament;
    const { owner, you } = view();
    const waiting = round_over && !over;
    const next = () => act(call("POST /rooms/{room_id}/round", { ...key, number: round + 1 }));
    return [
      h(
        "h2",
        {},
        t(length ? "room.tournament.round_of" : "room.tournament.round", { round, length }),
      ),
      h(
        "ul",
        { class: "meetings" },
        ...meetings.map(meetingRow),
        ...byes.map((name) => h("li", { class: "muted" }, t("room.tournament.has_bye", { name }))),
      ),
      waiting && owner && h("div", {}, button(t("room.tournament.next"), next, "primary")),
      waiting && !owner && h("p", { class: "muted" }, t("room.tournament.wait")),
      standingsTable(tournament, you),
      h("p", { class: "muted small-print" }, t("room.tournament.about_tie_break")),
      owner &&
        h(
          "div",
          { class: "actions" },
          button(t("room.download_standings"), download, "small"),
          button(t("room.tournament.clear"), clear, "quiet small"),
        ),
    ];
  });

  function download() {
    const request = call("GET /rooms/{room_id}/standings", key);
    return request.then(saveFile, (error) => showFailure(messageOf(error)));
  }

  async function clear() {
    const [title, text] = [t("room.tournament.clear_title"), t("room.tournament.clear_text")];
    if (!(await confirmed(title, text, t("room.tournament.clear")))) return;
    await act(call("DELETE /rooms/{room_id}/tournament", key));
  }

  return { element, update: () => card.show(view().tournament) };
}

/** @param {MeetingView} meeting */
function meetingRow({ game, black, white, discs }) {
  const score = discs ? `${discs[0]}–${discs[1]}` : t("room.state.playing");
  const side = (/** @type {string} */ color, /** @type {string} */ name) =>
    h("span", {}, h("span", { class: `disc ${color}` }), h("bdi", {}, name));
  const parts = [side("black", black), h("span", { class: "score" }, score), side("white", white)];
  return h("li", {}, h("a", { href: href("game", { id: game }) }, ...parts));
}

/**
 * @param {TournamentView} tournament
 * @param {number | null} you
 */
export function standingsTable({ standings, over }, you) {
  const headings = COLUMNS.map((name) =>
    h("th", { scope: "col" }, t(`room.tournament.columns.${name}`)),
  );
  const rows = standings.map((row) => {
    const cells = COLUMNS.map((name) =>
      name === "name"
        ? h("th", { scope: "row" }, h("bdi", {}, row.name))
        : h("td", {}, row[name].toLocaleString(language)),
    );
    return h("tr", { class: row.number === you ? "own" : "" }, ...cells);
  });
  return h(
    "table",
    { class: "standings" },
    h("caption", {}, t(over ? "room.tournament.final" : "room.tournament.standings")),
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...rows),
  );
}
