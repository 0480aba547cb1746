/** Choosing an opening by its name. */

import { useState } from "preact/hooks";
import { call } from "../../shell/api";
import type { NamedOpening } from "../../shell/routes";
import { language, t } from "../../shell/words";
import { Dialog, openDialog, useClose } from "../dialog";
import { Entry } from "../entry";
import { Form, TextField } from "../fields";

export async function chooseOpening(title: string) {
  const { openings } = await call("GET /openings");
  return openDialog<NamedOpening>(<Names title={title} openings={openings} />);
}

function Names({ title, openings }: { title: string; openings: NamedOpening[] }) {
  const choose = useClose();
  const [typed, setTyped] = useState("");
  const found = matching(openings, typed);
  const row = (opening: NamedOpening) => {
    const { label, english, japanese, moves } = opening;
    const [lang, other] = label === english ? ["ja", japanese] : ["en", english];
    const about = (
      <>
        <span lang={lang}>{other}</span> {moves}
      </>
    );
    return <Entry key={moves} title={label} about={about} onClick={() => choose(opening)} />;
  };
  return (
    <Dialog title={title} class="hanging">
      <Form onSubmit={() => found.length && choose(found[0])}>
        <TextField
          label={t("explorer.name_search")}
          type="search"
          value={typed}
          onChange={setTyped}
        />
      </Form>
      <ul class="entries scrolling">{found.map(row)}</ul>
      {!found.length && <p class="muted">{t("explorer.no_name")}</p>}
    </Dialog>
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
