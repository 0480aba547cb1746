/**
 * Use the browser's storage, or return null: a browser that blocks cookies throws at any use of it.
 */
export function withStorage<T>(use: () => T) {
  try {
    return use();
  } catch {
    return null;
  }
}
