/** On the small boards: the proven outcome as you play, and afterwards where it was let go. */

import { announce } from "../../shell/announce";
import { useTask } from "../../shell/hooks";
import type { GameView } from "../../shell/routes";
import { isOn } from "../../shell/settings";
import { useView } from "../../shell/views";
import { t } from "../../shell/words";
import { Button } from "../../ui/buttons";

interface Props {
  game: GameView;
  /** How many moves are on the board. */
  played: number;
  onShow: (frame: number, better: string | null) => void;
}

export function Proof({ game, played, onShow }: Props) {
  const asYouPlay = isOn("show_outcome");
  const isWanted = asYouPlay || game.result !== null;
  // What is said of a finished game names its move, so it holds for any position shown.
  const args = {
    game_id: game.id,
    revision: game.revision,
    played: asYouPlay ? played : undefined,
  };
  const { view, error } = useView("POST /games/{game_id}/proof", isWanted ? args : null);
  useTask(() => view && !game.computer_to_move && announce(view.text), [view]);
  if (!isWanted) return null;
  // While the computer moves the game may be ahead of the page, and the next proof will tell.
  const text = view?.text ?? (game.computer_to_move ? undefined : error?.message);
  const slipAt = view?.played ?? null;
  return (
    <div class="proof spread">
      {text ? <p>{text}</p> : <p class="working muted">{t("play.proof.working")}</p>}
      {slipAt !== null && (
        <Button kind="small" onClick={() => onShow(slipAt, view?.better ?? null)}>
          {t("play.proof.show")}
        </Button>
      )}
    </div>
  );
}
