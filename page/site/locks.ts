/** Taking turns, between tabs or between a page and its worker. */

/** Names this tab. A page gives it to its worker, as the last word of the worker's name. */
export const TAB = globalThis.document ? Math.random() : globalThis.self?.name.split(" ").at(-1);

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
