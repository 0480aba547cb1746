import { loadWords } from "./shell/words.js";

// Other modules word their constants as they load, so the catalogue comes first.
if (!document.getElementById("too-old")?.offsetHeight) loadWords().then(() => import("./start.js"));
