/** The puzzle of the day. Its address names the day, so that a friend gets the same one. */

import { useState } from "preact/hooks";
import { useTask } from "../../shell/hooks";
import { href, keepAddress, type ScreenProps } from "../../shell/router";
import { useView } from "../../shell/views";
import { t } from "../../shell/words";
import { Button } from "../../ui/buttons";
import { Dialog, openDialog } from "../../ui/dialog";
import { LinkCard } from "../../ui/link-card";
import { Pending } from "../../ui/pending";
import { Puzzle } from "../../ui/puzzle";
import { dayName, noteDone, today } from "../../ui/today";

export default function DailyPuzzle({ params }: ScreenProps) {
  const [day] = useState(() => params.get("day") ?? today.peek());
  const daily = useView("GET /today/puzzle", { day });
  const address = href("puzzle", { day });
  useTask(() => keepAddress(address), []);
  if (!daily.view) return <Pending of={daily} />;

  function share() {
    openDialog(
      <Dialog title={t("today.puzzle.title")}>
        <LinkCard label={t("today.puzzle.link")} hash={address} network={null} />
      </Dialog>,
    );
  }
  return (
    <Puzzle
      title={t("today.puzzle.title")}
      aside={<span class="tag">{dayName(day, { dateStyle: "medium" })}</span>}
      puzzle={daily.view}
      onOutcome={(solved) => noteDone(day === today.peek() ? "daily" : "puzzle", solved)}
      exits={(finished, isMain) =>
        finished && (
          <Button kind={isMain ? "primary" : ""} href={href("today")}>
            {t("today.back")}
          </Button>
        )
      }
    >
      <div class="foot">
        <Button kind="quiet small" onClick={share}>
          {t("today.puzzle.share")}
        </Button>
      </div>
    </Puzzle>
  );
}
