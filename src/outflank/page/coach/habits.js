import { t } from "../shell/words.js";

/**
 * The four habits, by the server's names for them. Each has a lesson of the same name.
 * @type {Record<string, {title: string, advice: string}>}
 */
export const HABITS = {
  corners: {
    title: t("habit.corners.title"),
    advice: t("habit.corners.advice"),
  },
  risky_squares: { title: t("habit.risky_squares.title"), advice: t("habit.risky_squares.advice") },
  mobility: { title: t("habit.mobility.title"), advice: t("habit.mobility.advice") },
  parity: { title: t("habit.parity.title"), advice: t("habit.parity.advice") },
};
