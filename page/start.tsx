import { render } from "preact";
import { Frame } from "./frame";
import { dropRepeats } from "./shell/repeats";
import { goTo, href } from "./shell/router";
import { resumeSaving } from "./shell/saving";
import { watchServer } from "./shell/status";
import { explainWhoseRecord } from "./shell/whose-record";
import { acceptDrops } from "./ui/files/given";

dropRepeats();
resumeSaving();
render(<Frame />, document.getElementById("app") as HTMLElement);
watchServer().then(() => {
  acceptDrops(() => goTo(href("play")));
  explainWhoseRecord();
});
