/** Return a seed, for a route that would otherwise give the same thing each time. */
export function randomSeed() {
  return Math.floor(Math.random() * 1e9);
}
