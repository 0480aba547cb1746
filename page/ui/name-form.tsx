/** Asking for a name, which this browser remembers. */

import { useState } from "preact/hooks";
import { reporting } from "../shell/notices";
import { withStorage } from "../shell/storage";
import { Button } from "./buttons";
import { Field, Form } from "./fields";
import "./link-card.css";

const NAME_KEY = "outflank-name";

export function rememberedName() {
  return withStorage(() => localStorage.getItem(NAME_KEY)) ?? "";
}

interface Props {
  label: string;
  /** The button's text. With none, the name is sent when the field is left. */
  action?: string;
  first?: string;
  onName: (name: string) => unknown;
}

export function NameForm({ label, action, first = rememberedName(), onName }: Props) {
  const [name, setName] = useState(first);
  function send() {
    withStorage(() => localStorage.setItem(NAME_KEY, name));
    return onName(name);
  }
  return (
    <Form class="field-row" onSubmit={send}>
      <Field label={label}>
        <input
          value={name}
          maxlength={40}
          autocomplete="nickname"
          dir="auto"
          onInput={(event) => setName(event.currentTarget.value)}
          onChange={() => action || reporting(send)}
        />
      </Field>
      {action && (
        <Button kind="primary" submits>
          {action}
        </Button>
      )}
    </Form>
  );
}
