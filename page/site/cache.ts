/** The site's files on the device. Versions share one cache, so an unchanged file comes once. */

/** @param home The site's address. */
export function openCache(home: string) {
  return caches.open(`outflank:${home}`);
}

/** Fetch a file into the cache unless it is there, and return whether it had to be fetched. */
export async function keep(cache: Cache, key: string, options: RequestInit) {
  if (await cache.match(key)) return false;
  const response = await fetch(key.replace(/\?.*/, ""), options);
  if (!response.ok) throw new Error(`${key}: ${response.status}`);
  await cache.put(key, response);
  return true;
}
