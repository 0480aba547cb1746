/** Lines of play as the server sends them: one frame for the start, and one for each disc. */

import { call } from "../../shell/api";

/**
 * @typedef {import("../../shell/routes").Color} Color
 * @typedef {import("../../board/squares").Position} Position
 * @typedef {Record<string, import("../../board/board").Mark>} Marks
 * @typedef {import("../../shell/routes").Frame} Frame
 */

/**
 * @param {{start: string | null, moves: string}} line
 * @param {AbortSignal} signal
 * @returns {Promise<Frame[]>}
 */
export async function fetchFrames(line, signal) {
  return (await call("POST /line", line, signal)).frames;
}

export { aftermath, lit, movesOf, narrate, outlook, placeIn, signed } from "../../ui/frames";
