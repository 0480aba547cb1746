import { ApiError, encode } from "../../shell/api";
import { follow } from "../../shell/channel";

/**
 * @template {import("../../shell/api").Route} Route
 * @param {Route} route
 * @param {import("../../shell/api").Args<Route>} args
 * @param {object} screen
 * @param {(view: import("../../shell/api").Result<Route>) => void} screen.changed
 * @param {(trouble: string | null) => void} [screen.connected] Null while all is well.
 * @param {(why: string) => void} [screen.gone] The server has refused for good.
 * @param {AbortSignal} leaving
 */
export function watch(route, args, { changed, connected, gone }, leaving) {
  if (leaving.aborted) return;
  const stop = follow(encode(route, args).target, (/** @type {any} */ news) => {
    if (news instanceof ApiError) return (news.isTemporary ? connected : gone)?.(news.message);
    connected?.(null);
    changed(news);
  });
  leaving.addEventListener("abort", stop);
}
