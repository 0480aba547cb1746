import { t } from "../shell/words.js";

/**
 * The other ways to practise, listed under the puzzles. Each `path` is a view in views.js.
 * @type {{path: string, title: string, about: string}[]}
 */
export const DRILLS = [
  { path: "counting", title: t("counting.title"), about: t("counting.about") },
  { path: "guess", title: t("guess.title"), about: t("guess.about") },
];
