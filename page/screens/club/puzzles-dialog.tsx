/** Choosing the puzzles to send to a room. */

import type { Args } from "../../shell/api";
import { call } from "../../shell/api";
import { goTo, href } from "../../shell/router";
import { idsUnder, t } from "../../shell/words";
import { Choice, optionsOf, Select, TextField, useFields } from "../../ui/fields";
import { FormDialog } from "./forms";

type Wanted = Args<"POST /rooms/{room_id}/puzzles">;

const GRADES = [null, "easy", "medium", "hard"] as const;
const COUNTS = optionsOf([1, 3, 6, 9], String);

export function PuzzlesDialog({ room_id }: { room_id: string }) {
  const [{ motif, grade, count, own }, field] = useFields({
    motif: "",
    grade: "easy" as (typeof GRADES)[number],
    count: 6,
    own: "",
  });
  async function send() {
    if (own.trim()) {
      const { games, errors } = await call("POST /files", { file: new Blob([own]) });
      if (!games.length) throw new Error(errors[0]);
      const { start, moves } = games[0];
      await call("POST /rooms/{room_id}/puzzle", { room_id, start, moves });
    } else {
      const wanted = { room_id, count, grade, motif: (motif || null) as Wanted["motif"] };
      await call("POST /rooms/{room_id}/puzzles", wanted);
    }
    goTo(href("puzzles", { id: room_id }));
  }
  const any = t("room.puzzle.any");
  const motifs = optionsOf(["", ...idsUnder("motif")], (id) => (id ? t(`motif.${id}`) : any));
  const grades = optionsOf(GRADES, (each) => (each ? t(`practice.grade.${each}`) : any));
  const words = { title: t("room.puzzle.new"), action: t("room.puzzle.send") };
  const disabled = Boolean(own.trim());
  return (
    <FormDialog {...words} onSubmit={send}>
      <Select label={t("room.puzzle.idea")} options={motifs} {...{ disabled, ...field("motif") }} />
      <Choice
        label={t("room.puzzle.level")}
        options={grades}
        {...{ disabled, ...field("grade") }}
      />
      <Choice
        label={t("room.puzzle.count")}
        options={COUNTS}
        {...{ disabled, ...field("count") }}
      />
      <TextField label={t("room.puzzle.paste")} rows={2} {...field("own")} />
    </FormDialog>
  );
}
