/** A score sheet with an illegal move: its likeliest mendings, and its legal part as it stands. */

import type { FoundGame } from "../../shell/routes";
import { waiting } from "../../shell/status";
import { useView } from "../../shell/views";
import { t } from "../../shell/words";
import { Button } from "../buttons";
import { asSent } from "./given";

interface Props {
  legal: FoundGame;
  /** `notes` say what was changed, or left out. */
  onChoose: (game: FoundGame, notes: string[]) => unknown;
}

export function Mendings({ legal, onChoose }: Props) {
  const { view, error } = useView("POST /sheets/mendings", asSent(legal));
  const outcome = view && t(view.mendings.length ? "repair.choose" : "repair.none");
  const count = legal.moves.length / 2;
  const unmended = [t("repair.opened", { count }), t("repair.rest_is_kept")];
  return (
    <div class="mendings stack close">
      <p role="status">{error?.message ?? outcome ?? waiting(t("repair.looking"))}</p>
      {view?.mendings.map(({ game, change, percent }, rank) => (
        <Button
          key={game.moves}
          kind={rank ? "" : "primary"}
          onClick={() => onChoose(game, [t("repair.mended"), change])}
        >
          {change} {view.mendings.length > 1 && <small>{t("repair.chance", { percent })}</small>}
        </Button>
      ))}
      {count > 0 && (
        <Button onClick={() => onChoose(legal, unmended)}>
          {t("repair.open_legal", { count })}
        </Button>
      )}
    </div>
  );
}
