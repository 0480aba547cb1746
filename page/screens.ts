/** Every screen, in the order of the navigation bar. */

import type { ComponentType } from "preact";
import type { ScreenProps } from "./shell/router";

export interface Screen {
  /** The id of its name in the catalogue. */
  title: string;
  /** Whether it has a link in the navigation bar. */
  nav?: boolean;
  /** The link in the navigation bar by which it is reached, if not its own. */
  under?: string;
  load: () => Promise<{ default: ComponentType<ScreenProps> }>;
}

export const SCREENS: Record<string, Screen> = {
  today: { title: "shell.view.today", nav: true, load: () => import("./screens/today/today") },
  set: { title: "today.set.title", under: "today", load: () => import("./screens/today/set") },
  puzzle: {
    title: "today.puzzle.title",
    under: "today",
    load: () => import("./screens/today/puzzle"),
  },
  play: { title: "shell.view.play", nav: true, load: () => import("./screens/play/play") },
  learn: { title: "shell.view.learn", nav: true, load: () => import("./screens/learn/learn") },
  practice: {
    title: "shell.view.practice",
    under: "today",
    load: () => import("./screens/practice/practice"),
  },
  counting: {
    title: "counting.title",
    under: "today",
    load: () => import("./screens/practice/counting"),
  },
  guess: { title: "guess.title", under: "today", load: () => import("./screens/practice/guess") },
  study: { title: "shell.view.study", nav: true, load: () => import("./screens/study/study") },
  analysis: {
    title: "shell.view.study",
    under: "study",
    load: () => import("./screens/study/study"),
  },
  repertoire: {
    title: "repertoire.title",
    under: "study",
    load: () => import("./screens/repertoire/repertoire"),
  },
  drill: { title: "drill.title", under: "study", load: () => import("./screens/drill/drill") },
  prepare: {
    title: "prepare.title",
    under: "study",
    load: () => import("./screens/prepare/prepare"),
  },
  review: { title: "shell.view.review", load: () => import("./screens/review/review") },
  report: { title: "report.title", under: "record", load: () => import("./screens/report/report") },
  record: { title: "shell.view.record", nav: true, load: () => import("./screens/record/record") },
  together: {
    title: "together.title",
    under: "record",
    load: () => import("./screens/together/together"),
  },
  game: { title: "together.title", under: "play", load: () => import("./screens/play/play") },
  link: { title: "together.title", load: () => import("./screens/link/link") },
  room: { title: "room.title", load: () => import("./screens/club/room") },
  boards: { title: "room.boards", load: () => import("./screens/club/boards") },
  puzzles: { title: "room.puzzle.title", load: () => import("./screens/club/puzzles") },
  worksheet: { title: "room.puzzle.worksheet", load: () => import("./screens/club/worksheet") },
  events: { title: "event.title", under: "record", load: () => import("./screens/club/events") },
  projector: { title: "event.projector", load: () => import("./screens/club/projector") },
};
