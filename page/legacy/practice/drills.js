import { call } from "../../shell/api";
import { t } from "../../shell/words";

/**
 * The other ways to practise, listed under the puzzles. Each `path` is a view in views.js.
 * @type {{path: string, title: string, about: string, due?: () => Promise<number>}[]}
 */
export const DRILLS = [
  {
    path: "drill",
    title: t("drill.title"),
    about: t("drill.about"),
    due: async () => (await call("GET /drills", {})).due,
  },
  { path: "counting", title: t("counting.title"), about: t("counting.about") },
  { path: "guess", title: t("guess.title"), about: t("guess.about") },
];
