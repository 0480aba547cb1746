/**
 * Return a signal that aborts when any of these does. `AbortSignal.any` needs Safari 17.4.
 * @param {AbortSignal[]} signals
 */
export function anySignal(...signals) {
  const both = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) both.abort(signal.reason);
    signal.addEventListener("abort", () => both.abort(signal.reason), { signal: both.signal });
  }
  return both.signal;
}

/**
 * Return a function that aborts the signal it last gave and gives a new one. Renew it whenever
 * something else is shown, and a late answer about what was shown before is dropped.
 * @param {AbortSignal} leaving Aborts the last of them.
 */
export function renewable(leaving) {
  let current = new AbortController();
  return () => {
    current.abort();
    current = new AbortController();
    return anySignal(leaving, current.signal);
  };
}
