/** The Edit and Open dialogs. */

import { type Signal, signal } from "@preact/signals";
import { call } from "../../shell/api";
import { goTo, href, visit } from "../../shell/router";
import type { FoundGame, StudyHeading } from "../../shell/routes";
import { useView } from "../../shell/views";
import { dateOf, labels, t } from "../../shell/words";
import { Button, Buttons, IconButton } from "../../ui/buttons";
import { Dialog, openDialog, useClose } from "../../ui/dialog";
import { Entry } from "../../ui/entry";
import { Choice, optionsOf, TextField } from "../../ui/fields";
import { GameReader } from "../../ui/files/game-reader";
import { asSent } from "../../ui/files/given";
import type { Mending, OpenStudy } from "./model";
import { useTyping } from "./panels";

const MARKS = ["", "!!", "!", "!?", "?!", "?", "??"];
const DETAILS = ["title", "black", "white", "event", "date", "result"] as const;

interface Props {
  study: OpenStudy;
}

export function EditDialog({ study, onMend }: Props & { onMend: (how: Mending) => void }) {
  const { line, frame } = study;
  const close = useClose();
  const action = (name: string, act: () => unknown, kind = "") => ({
    label: t(`study.edit.${name}`),
    kind,
    onClick: () => {
      close();
      return act();
    },
  });
  return (
    <Dialog title={t("study.edit.title")}>
      {frame.move && (
        <>
          <Choice
            label={t("study.edit.mark", { number: line.length / 2, move: frame.move })}
            value={study.text("mark")}
            options={optionsOf(MARKS, (mark) => mark || t("study.edit.no_mark"))}
            onChange={(mark) => study.type("mark", mark)}
          />
          <div class="pairs">
            <Buttons
              of={[
                action("replace", () => onMend("replace")),
                action("insert", () => onMend("insert")),
                study.at.value > study.end && action("promote", () => study.edit("promote")),
                action("delete", () => study.edit("delete"), "danger"),
              ]}
            />
          </div>
        </>
      )}
      <div class="pairs">
        {DETAILS.map((field) => (
          <Detail key={field} study={study} field={field} />
        ))}
      </div>
    </Dialog>
  );
}

function Detail({ study, field }: { study: OpenStudy; field: (typeof DETAILS)[number] }) {
  const example = { date: "2025-03-11", result: "36-28, W+R" }[field as string];
  return (
    <TextField
      label={t(`study.detail.${field}`)}
      maxlength={200}
      placeholder={example}
      {...useTyping(study, field)}
    />
  );
}

/** Keep a game from a file as a study, and show it. */
export async function openAsStudy(game: FoundGame) {
  const { id } = await call("POST /studies", { ...asSent(game), keep: true });
  goTo(href("study", { id }));
}

export async function showOpenDialog(study: OpenStudy, onSetUp: () => void) {
  const { id } = study.view.value;
  const deleted = signal<string[]>([]);
  const from = visit.peek();
  const setsUp = await openDialog<boolean>(<OpenDialog study={study} deleted={deleted} />);
  if (visit.peek() !== from) return;
  if (deleted.value.includes(id)) goTo(href("study", { new: "1" }));
  else if (setsUp) onSetUp();
}

/** `deleted` studies stay in the list until it closes, each with a button that brings it back. */
function OpenDialog({ study, deleted }: Props & { deleted: Signal<string[]> }) {
  const close = useClose();
  const list = useView("GET /studies", {});

  async function remove(study_id: string) {
    await study.saveTyped();
    await call("DELETE /studies/{study_id}", { study_id });
    deleted.value = [...deleted.value, study_id];
  }
  async function restore(study_id: string) {
    await call("POST /studies/{study_id}/history", { study_id, direction: "undo" });
    deleted.value = deleted.value.filter((id) => id !== study_id);
  }
  const row = ({ id, name, about, moves, updated }: StudyHeading) =>
    deleted.value.includes(id) ? (
      <Entry key={id} title="" about={t("study.open.deleted", { name })}>
        <IconButton
          icon="undo"
          label={t("study.open.restore", { name })}
          onClick={() => restore(id)}
        />
      </Entry>
    ) : (
      <Entry
        key={id}
        href={href("study", { id })}
        title={name}
        about={labels(about, t("study.open.moves", { count: moves }), dateOf(updated))}
      >
        <IconButton
          icon="delete"
          label={t("study.open.delete", { name })}
          onClick={() => remove(id)}
        />
      </Entry>
    );

  return (
    <Dialog title={t("study.open.title")}>
      <div class="pairs">
        <Button onClick={() => goTo(href("study", { new: "1" }))}>{t("study.open.new")}</Button>
        <Button onClick={() => close(true)}>{t("setup.title")}</Button>
      </div>
      <GameReader onChoose={openAsStudy} />
      {list.error && <p class="error">{list.error.message}</p>}
      {Boolean(list.view?.studies.length) && (
        <section>
          <h3>{t("study.open.yours")}</h3>
          <ul class="entries">{list.view?.studies.map(row)}</ul>
        </section>
      )}
    </Dialog>
  );
}
