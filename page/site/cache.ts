/** The site's files on the device. Versions share one cache, so an unchanged file comes once. */

/** @param home The site's address. */
export function openCache(home: string) {
  return caches.open(`outflank:${home}`);
}
