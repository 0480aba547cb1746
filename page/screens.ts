/** Every screen, in the order of the navigation bar. The first is the default. */

import type { ComponentType } from "preact";
import { legacy } from "./legacy/screen";
import type { ScreenProps } from "./shell/router";

export interface Screen {
  /** The id of its name in the catalogue. */
  title: string;
  /** Whether it has a link in the navigation bar. */
  nav?: boolean;
  load: () => Promise<{ default: ComponentType<ScreenProps> }>;
}

export const SCREENS: Record<string, Screen> = {
  play: { title: "shell.view.play", nav: true, load: () => import("./screens/play/play") },
  learn: { title: "shell.view.learn", nav: true, load: () => import("./screens/learn/learn") },
  practice: {
    title: "shell.view.practice",
    nav: true,
    load: () => legacy(import("./legacy/practice/view")),
  },
  counting: { title: "counting.title", load: () => legacy(import("./legacy/practice/counting")) },
  guess: { title: "guess.title", load: () => legacy(import("./legacy/practice/guess")) },
  analysis: {
    title: "shell.view.analysis",
    nav: true,
    load: () => legacy(import("./legacy/analysis/view")),
  },
  repertoire: {
    title: "repertoire.title",
    load: () => legacy(import("./legacy/openings/repertoire")),
  },
  drill: { title: "drill.title", load: () => legacy(import("./legacy/openings/drill")) },
  review: { title: "shell.view.review", load: () => import("./screens/review/review") },
  report: { title: "report.title", load: () => import("./screens/report/report") },
  record: {
    title: "shell.view.record",
    nav: true,
    load: () => legacy(import("./legacy/record/view")),
  },
  together: { title: "together.title", load: () => import("./screens/together/together") },
  game: { title: "together.title", load: () => import("./screens/play/play") },
  link: { title: "together.title", load: () => import("./screens/link/link") },
  room: { title: "room.title", load: () => legacy(import("./legacy/together/room")) },
  boards: { title: "room.boards", load: () => legacy(import("./legacy/together/boards")) },
};
