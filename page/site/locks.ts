/** Taking turns, between tabs or between a page and its worker. */

/** Names this tab. A page tells its worker, in the worker's name. */
export const TAB = new URLSearchParams(globalThis.self?.name).get("tab") ?? Math.random();

/**
 * Do some work while nobody else holds the lock of that name. Only fairness and thrift need it, so
 * it is safe where a browser has no locks, as on plain HTTP, or refuses them along with its storage.
 */
export async function exclusively<T>(name: string, work: () => Promise<T>): Promise<T> {
  if (!navigator.locks) return work();
  try {
    return await navigator.locks.request(name, work);
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return work();
    throw error;
  }
}
