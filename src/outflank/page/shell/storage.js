/**
 * Use the browser's storage, or return null: a browser that blocks cookies throws at any use of it.
 * @template T
 * @param {() => T} use
 */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
