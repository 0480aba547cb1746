import { reporting } from "../../shell/notices";
import { t } from "../../shell/words";
import { playOn } from "../../ui/links";
import { button } from "../shell/controls.js";

/** @param {() => import("../../ui/links").Line} line */
export function playOnButton(line, kind = "small") {
  return button(t("play.on.title"), () => reporting(() => playOn(line())), kind);
}
