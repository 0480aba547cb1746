/** Choosing an opening by its name. */

import { useState } from "preact/hooks";
import { call } from "../../shell/api";
import type { NamedOpening } from "../../shell/routes";
import { language, t } from "../../shell/words";
import { Dialog, openDialog } from "../dialog";
import { Field, Form } from "../fields";
import "./names.css";

export async function chooseOpening(title: string) {
  const { openings } = await call("GET /openings");
  let chosen = null as NamedOpening | null;
  await openDialog((close) => {
    const choose = (opening: NamedOpening) => {
      chosen = opening;
      close();
    };
    return (
      <Dialog title={title} onClose={close}>
        <Names openings={openings} onChoose={choose} />
      </Dialog>
    );
  });
  return chosen;
}

interface Props {
  openings: NamedOpening[];
  onChoose: (opening: NamedOpening) => void;
}

function Names({ openings, onChoose }: Props) {
  const [typed, setTyped] = useState("");
  const found = matching(openings, typed);
  return (
    <>
      <Form onSubmit={() => found.length && onChoose(found[0])}>
        <Field label={t("explorer.name_search")}>
          <input
            type="search"
            autocomplete="off"
            onInput={(x) => setTyped(x.currentTarget.value)}
          />
        </Field>
      </Form>
      <div class="opening-list">
        {found.map((opening) => (
          <button key={opening.moves} type="button" onClick={() => onChoose(opening)}>
            <strong>{opening.label} </strong>
            {opening.label === opening.english ? (
              <span lang="ja">{opening.japanese} </span>
            ) : (
              <span lang="en">{opening.english} </span>
            )}
            <small class="muted">{opening.moves}</small>
          </button>
        ))}
        {!found.length && <p class="muted">{t("explorer.no_name")}</p>}
      </div>
    </>
  );
}

function matching(openings: NamedOpening[], typed: string) {
  const fold = (text: string) => text.normalize("NFKC").toLowerCase();
  const wanted = fold(typed).trim();
  const namesOf = (each: NamedOpening) => [each.english, each.japanese].map(fold);
  // The Tiger itself comes before the openings that are named after it.
  const isExact = (each: NamedOpening) => Number(namesOf(each).includes(wanted));
  return openings
    .filter((each) => namesOf(each).some((name) => name.includes(wanted)))
    .sort((a, b) => isExact(b) - isExact(a) || a.label.localeCompare(b.label, language));
}
