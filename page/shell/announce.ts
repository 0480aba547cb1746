const KEPT = 4;

/** Have a screen reader say something. */
export function announce(text: string) {
  const region = document.getElementById("announcer");
  if (!region || !text) return;
  // A new node each time, so that the same words twice are said twice.
  region.appendChild(document.createElement("p")).textContent = text;
  if (region.childElementCount > KEPT) region.firstElementChild?.remove();
}
