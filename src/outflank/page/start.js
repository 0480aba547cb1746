import { acceptDrops } from "./play/files.js";
import { dropRepeats } from "./shell/repeats.js";
import { goTo, href, startRouter } from "./shell/router.js";
import { resumeSaving } from "./shell/saving.js";
import { settingsButton } from "./shell/settings-dialog.js";
import { watchServer } from "./shell/status.js";
import { explainWhoseRecord } from "./shell/whose-record.js";
import { t } from "./shell/words.js";
import { VIEWS } from "./views.js";

document.getElementById("nav")?.setAttribute("aria-label", t("shell.navigation"));
dropRepeats();
resumeSaving();
watchServer().then(() => {
  document.getElementById("tools")?.append(settingsButton());
  startRouter(VIEWS);
  acceptDrops(() => goTo(href("play")));
  explainWhoseRecord();
});
