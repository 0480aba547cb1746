/**
 * The four habits, by the server's names for them. Each has a lesson of the same name.
 * @type {Record<string, {title: string, advice: string}>}
 */
export const HABITS = {
  corners: {
    title: "Corners and edges",
    advice: "Take corners, and keep them from the other side.",
  },
  risky_squares: { title: "Risky squares", advice: "Beware the squares beside an empty corner." },
  mobility: { title: "Mobility", advice: "Play for moves, not for discs." },
  parity: { title: "Parity", advice: "Get the last move in a region." },
};
