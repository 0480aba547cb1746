/** Opens a game from elsewhere as the game in play. */

import { call } from "../../shell/api";
import { setNotice } from "../../shell/notices";
import type { FoundGame } from "../../shell/routes";
import { t } from "../../shell/words";
import { Dialog, openDialog } from "../dialog";
import { GameReader } from "./game-reader";
import type { Given, OnOpen } from "./given";

export function showOpenDialog(onOpen: OnOpen, given?: Given) {
  openDialog((close) => {
    async function open({ start, moves, tags, details }: FoundGame) {
      const { leaving } = await call("GET /games/current");
      const game = await call("POST /files/open", { start, moves, tags, details });
      close();
      setNotice("leaving", leaving);
      onOpen(game);
    }
    return (
      <Dialog title={t("open.title")} onClose={close}>
        <GameReader given={given} onChoose={open} />
      </Dialog>
    );
  });
}
