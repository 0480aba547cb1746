/**
 * Every screen, in the order of the navigation bar. The first is the default.
 * @type {import("./shell/router.js").View[]}
 */
export const VIEWS = [
  { path: "play", title: "Play", nav: true, load: () => import("./play/view.js") },
  { path: "learn", title: "Learn", nav: true, load: () => import("./coach/learn.js") },
  { path: "practice", title: "Practice", nav: true, load: () => import("./coach/practice.js") },
  {
    path: "analysis",
    title: "Analysis",
    nav: true,
    load: () => import("./analysis/view.js"),
  },
  { path: "review", title: "Review", load: () => import("./review/view.js") },
  { path: "record", title: "Record", nav: true, load: () => import("./record/view.js") },
];
