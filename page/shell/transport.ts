/** Carries requests to the application. The site, which has no server, has its own in site/. */

/** Whether the application can say when a view has changed. */
export const hasStream: boolean = true;

export function send(url: string, init: RequestInit & { headers: Record<string, string> }) {
  return fetch(url, init);
}
