import { startRouter } from "./shell/router.js";
import { settingsButton } from "./shell/settings-dialog.js";
import { watchServer } from "./shell/status.js";
import { VIEWS } from "./views.js";

await watchServer();
document.getElementById("tools")?.append(settingsButton());
startRouter(VIEWS);
