// The shared styles come first, so that a screen's own can overrule them.
import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/layout.css";
import "./board/board.css";
import "./ui/stage.css";
import "./ui/move-list.css";
import { loadWords } from "./shell/words";

// The site's tests and benchmarks make their calls through this.
export { call } from "./shell/api";

// Other modules word their constants as they load, so the catalogue comes first.
if (!document.getElementById("too-old")?.offsetHeight) loadWords().then(() => import("./start"));
