/** The application's views, as a screen's state. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { ApiError, type Args, call, encode, type Result, type Route, server } from "./api";
import { changes, follow } from "./channel";
import { useEvent } from "./hooks";
import { sent } from "./saving";

export interface Viewing<View> {
  /** The answer for the present arguments, once it has come. */
  view: View | undefined;
  /** That, or until it comes the answer for the arguments before: for a list that is filtered. */
  latest: View | undefined;
  /** Why there is no view. */
  error: ApiError | undefined;
  /** Ask again. The view stays meanwhile. */
  refresh: () => Promise<void>;
  /** Show a view that some other call has returned. */
  show: (view: View) => void;
}

/**
 * Ask for a view, and again when the arguments change. Null arguments ask for nothing. A call that
 * is no longer wanted is aborted, and one that the network failed is repeated when it returns.
 */
export function useView<R extends Route>(route: R, args: Args<R> | null) {
  return useSource(route, args).viewing;
}

/**
 * As `useView`, but the view also catches up with other windows, and after a lost network. If the
 * route is `watched` on the server, other people's changes come at once.
 */
export function useLiveView<R extends Extract<Route, `GET ${string}`>>(
  route: R,
  args: Args<R> | null,
  { watched = false } = {},
) {
  const { source, viewing } = useSource(route, args);
  const target = watched && args ? encode(route, args).target : null;
  useEvent(changes, "stale", source.refresh);
  useLayoutEffect(() => (target ? follow(target, source.hear) : undefined), [source, target]);
  return viewing;
}

function useSource<R extends Route>(route: R, args: Args<R> | null) {
  const key = JSON.stringify([route, args]);
  const source = useMemo(() => new Source(args && ((signal) => call(route, args, signal))), [key]);
  useLayoutEffect(() => {
    source.refresh();
    return source.abort;
  }, [source]);
  const { view, error } = source.state.value;
  useEvent(server, "status", () => error?.isTemporary && source.refresh());
  const latest = useRef(view);
  latest.current = view ?? latest.current;
  const { refresh, show } = source;
  const viewing: Viewing<Result<R>> = { view, latest: latest.current, error, refresh, show };
  return { source, viewing };
}

/** One view, for one set of arguments. */
class Source<View> {
  readonly state = signal<{ view?: View; error?: ApiError }>({});
  #asking = new AbortController();

  constructor(private readonly ask: ((signal: AbortSignal) => Promise<View>) | null) {}

  abort = () => this.#asking.abort();

  refresh = async () => {
    if (!this.ask) return;
    this.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    await sent();
    if (signal.aborted) return;
    const news = await this.ask(signal).catch((error: unknown) => error);
    if (!signal.aborted) this.hear(news);
  };

  hear = (news: unknown) => {
    if (!(news instanceof ApiError)) this.show(news as View);
    // The frame says when the server is away, and meanwhile an old view is better than none.
    else if (!(news.isTemporary && this.state.peek().view)) this.state.value = { error: news };
  };

  show = (view: View) => {
    const shown = this.state.peek().view;
    // A `serial` grows with each change. Without one, an answer on its way may be the older.
    const [serial, before] = [view, shown].map((each) => (each as { serial?: number })?.serial);
    if (serial === undefined) this.abort();
    else if (serial < (before ?? serial)) return;
    // An equal view keeps its identity, so that nothing which depends on it starts again.
    if (JSON.stringify(view) !== JSON.stringify(shown)) this.state.value = { view };
  };
}
