/** The Edit and Open dialogs. */

import { useState } from "preact/hooks";
import { call } from "../../shell/api";
import { goTo, href } from "../../shell/router";
import type { FoundGame, StudyHeading } from "../../shell/routes";
import { useView } from "../../shell/views";
import { dateOf, labels, t } from "../../shell/words";
import { Button, IconButton } from "../../ui/buttons";
import { Dialog, type DialogProps } from "../../ui/dialog";
import { Choice, Field, optionsOf } from "../../ui/fields";
import { GameReader } from "../../ui/files/game-reader";
import type { Given } from "../../ui/files/given";
import type { Mending, OpenStudy } from "./model";
import { useTyping } from "./panels";

const MARKS = ["", "!!", "!", "!?", "?!", "?", "??"];
const DETAILS = ["title", "black", "white", "event", "date", "result"] as const;

interface Props extends DialogProps {
  study: OpenStudy;
}

export function EditDialog({ study, onClose, onMend }: Props & { onMend: (how: Mending) => void }) {
  const { line, frame } = study;
  const action = (name: string, act: () => unknown, kind = "") => (
    <Button
      kind={`small ${kind}`}
      onClick={() => {
        onClose();
        return act();
      }}
    >
      {t(`study.edit.${name}`)}
    </Button>
  );
  return (
    <Dialog title={t("study.edit.title")} class="study-dialog" onClose={onClose}>
      {frame.move && (
        <>
          <Choice
            label={t("study.edit.mark", { number: line.length / 2, move: frame.move })}
            value={study.text("mark")}
            options={optionsOf(MARKS, (mark) => mark || t("study.edit.no_mark"))}
            onChange={(mark) => study.type("mark", mark)}
          />
          <div class="pairs">
            {action("replace", () => onMend("replace"))}
            {action("insert", () => onMend("insert"))}
            {study.at.value > study.end && action("promote", () => study.edit("promote"))}
            {action("delete", () => study.edit("delete"), "danger")}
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
    <Field label={t(`study.detail.${field}`)}>
      <input type="text" maxLength={200} placeholder={example} {...useTyping(study, field)} />
    </Field>
  );
}

/** Keep a game from a file as a study, and show it. */
async function openAsStudy({ start, moves, tags, details }: FoundGame) {
  const { id } = await call("POST /studies", { start, moves, tags, details, keep: true });
  goTo(href("study", { id }));
}

/** Read what was pasted or dropped. A lone game opens at once. */
export function GivenDialog({ given, onClose }: DialogProps & { given: Given }) {
  return (
    <Dialog title={t("study.open.title")} onClose={onClose}>
      <GameReader given={given} onChoose={openAsStudy} />
    </Dialog>
  );
}

export function OpenDialog({ study, onClose, onSetUp }: Props & { onSetUp: () => void }) {
  const list = useView("GET /studies", {});
  /** They stay in the list until it closes, each with a button that brings it back. */
  const [deleted, setDeleted] = useState<string[]>([]);

  async function remove(study_id: string) {
    await study.saveTyped();
    await call("DELETE /studies/{study_id}", { study_id });
    setDeleted([...deleted, study_id]);
  }
  async function restore(study_id: string) {
    await call("POST /studies/{study_id}/history", { study_id, direction: "undo" });
    setDeleted(deleted.filter((id) => id !== study_id));
  }
  function close() {
    onClose();
    if (deleted.includes(study.view.value.id)) goTo(href("study", { new: "1" }));
  }
  const row = ({ id, name, about, moves, updated }: StudyHeading) => (
    <li key={id}>
      {deleted.includes(id) ? (
        <span class="muted">{t("study.open.deleted", { name })}</span>
      ) : (
        <a href={href("study", { id })} aria-current={id === study.view.value.id}>
          <strong>{name}</strong>
          <small class="muted">
            {labels(about, t("study.open.moves", { count: moves }), dateOf(updated))}
          </small>
        </a>
      )}
      <IconButton
        icon={deleted.includes(id) ? "undo" : "delete"}
        label={t(`study.open.${deleted.includes(id) ? "restore" : "delete"}`, { name })}
        onClick={() => (deleted.includes(id) ? restore : remove)(id)}
      />
    </li>
  );

  return (
    <Dialog title={t("study.open.title")} class="study-dialog" onClose={close}>
      <div class="pairs">
        <Button onClick={() => goTo(href("study", { new: "1" }))}>{t("study.open.new")}</Button>
        <Button
          onClick={() => {
            close();
            onSetUp();
          }}
        >
          {t("setup.title")}
        </Button>
      </div>
      <GameReader onChoose={openAsStudy} />
      {list.error && <p class="error">{list.error.message}</p>}
      {Boolean(list.view?.studies.length) && (
        <section>
          <h3>{t("study.open.yours")}</h3>
          <ul class="studies">{list.view?.studies.map(row)}</ul>
        </section>
      )}
    </Dialog>
  );
}
