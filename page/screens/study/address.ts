/**
 * A study in its address. `id` names a saved one. Otherwise `game` is a game of the record, or
 * `moves` is the main line from `start`, with variations in `also`, parted by full stops, and with
 * `comments` and `names` as JSON. The board is `after` some moves, or `at` a count of them in the
 * `line`th variation.
 */

import type { Args } from "../../shell/api";
import { href } from "../../shell/router";
import type { StudyView } from "../../shell/routes";
import { movesOf, packed, parentOf, placeIn } from "../../ui/frames";
import type { OpenStudy } from "./model";

export type Source = Args<"POST /studies">;

const SOURCE = ["game", "given", "start", "moves", "names", "black", "white", "comments", "also"];
const NAMED = ["black", "white", "event", "date", "result"];

export function sourceIn(params: URLSearchParams): Source {
  const named = { ...Object.fromEntries(params), ...textsIn(params.get("names")) };
  return {
    game_id: params.get("game"),
    start: params.get("start"),
    moves: params.get("moves") ?? "",
    also: params.get("also")?.split("."),
    comments: textsIn(params.get("comments")),
    tags: Object.fromEntries(Object.entries(named).filter(([name]) => NAMED.includes(name))),
    latest: !String(params),
  };
}

/** Return the moves that lead to the board which an address shows. */
export function lineIn(params: URLSearchParams, mainLine: string) {
  const variation = params.get("also")?.split(".")[Number(params.get("line")) - 1];
  const moves = movesOf(params.get("after") ?? variation ?? mainLine);
  return moves.slice(0, placeIn(params, moves.length) ?? moves.length).join("");
}

/** @param params The address that opened the study. Until that is saved, they say what it holds. */
export function addressOf(
  study: StudyView,
  params: URLSearchParams,
  line: string,
  others: Record<string, string | null | undefined>,
) {
  const place = line ? { after: line } : { at: "0" };
  return href("study", { ...place, ...others, ...identityOf(study, params) });
}

/** Return where the coach reviews a study. That address leads back to it, comments and all. */
export function reviewAddress(
  { view, mainLine }: OpenStudy,
  params: URLSearchParams,
  given: number,
) {
  const { start, details } = view.value;
  const game = params.get("game");
  const names = game ? {} : { black: details.black || null, white: details.white || null };
  const played = { start, moves: mainLine, game, given: given ? String(given) : null };
  return href("review", { ...identityOf(view.value, params), ...names, ...played });
}

function identityOf({ saved, id }: StudyView, params: URLSearchParams) {
  return saved ? { id } : Object.fromEntries(SOURCE.map((name) => [name, params.get(name)]));
}

/** Return an address that carries a whole study, for anybody to open. */
export function linkTo({ view, lines, mainLine, line }: OpenStudy) {
  const { start, frames, details } = view.value;
  const parents = new Set(frames.map((_, index) => parentOf(frames, index)));
  const address = href("study", {
    start,
    moves: mainLine,
    ...(line ? { after: line } : { at: "0" }),
    names: packed(Object.entries(details).filter(([name]) => NAMED.includes(name))),
    comments: packed(frames.map(({ comment }, index) => [lines.value[index], comment])),
    // Last, so that a cut costs the least.
    also: lines.value.filter((moves, index) => !parents.has(index) && moves !== mainLine).join("."),
  });
  return String(new URL(address, location.href));
}

/** An address may have been cut or altered, and then this gives nothing. */
function textsIn(parameter: string | null): Record<string, string> {
  try {
    const entries = Object.entries<string>(JSON.parse(parameter ?? "{}"));
    return Object.fromEntries(entries.filter(([, text]) => typeof text === "string"));
  } catch {
    return {};
  }
}
