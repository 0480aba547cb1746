import { t } from "./shell/words.js";

/**
 * Every screen, in the order of the navigation bar. The first is the default.
 * @type {import("./shell/router.js").View[]}
 */
export const VIEWS = [
  { path: "play", title: t("shell.view.play"), nav: true, load: () => import("./play/view.js") },
  { path: "learn", title: t("shell.view.learn"), nav: true, load: () => import("./learn/view.js") },
  {
    path: "practice",
    title: t("shell.view.practice"),
    nav: true,
    load: () => import("./practice/view.js"),
  },
  { path: "counting", title: t("counting.title"), load: () => import("./practice/counting.js") },
  { path: "guess", title: t("guess.title"), load: () => import("./practice/guess.js") },
  {
    path: "analysis",
    title: t("shell.view.analysis"),
    nav: true,
    load: () => import("./analysis/view.js"),
  },
  {
    path: "repertoire",
    title: t("repertoire.title"),
    load: () => import("./openings/repertoire.js"),
  },
  { path: "drill", title: t("drill.title"), load: () => import("./openings/drill.js") },
  { path: "review", title: t("shell.view.review"), load: () => import("./review/view.js") },
  { path: "report", title: t("report.title"), load: () => import("./report/view.js") },
  {
    path: "record",
    title: t("shell.view.record"),
    nav: true,
    load: () => import("./record/view.js"),
  },
  { path: "together", title: t("together.title"), load: () => import("./together/overview.js") },
  { path: "game", title: t("together.title"), load: () => import("./together/game.js") },
  { path: "link", title: t("together.title"), load: () => import("./together/link.js") },
  { path: "room", title: t("room.title"), load: () => import("./together/room.js") },
  { path: "boards", title: t("room.boards"), load: () => import("./together/boards.js") },
];
