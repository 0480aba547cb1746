/**
 * Carries a request to the application. The site, which has no server, replaces this one file.
 * @param {string} url
 * @param {RequestInit & {headers: Record<string, string>}} init
 */
export function send(url, init) {
  return fetch(url, init);
}
