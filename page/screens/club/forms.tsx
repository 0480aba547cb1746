/** What the club's dialogs share. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../shell/api";
import { Button } from "../../ui/buttons";
import { Dialog, type DialogProps } from "../../ui/dialog";
import { Field, Form } from "../../ui/fields";

/** Return a way to try something that closes the dialog, and the place where a refusal is said. */
export function useAttempt(onClose: () => void) {
  const [error, setError] = useState("");
  const attempt = (work: () => Promise<unknown>) =>
    work().then(onClose, (fault) => setError(messageOf(fault)));
  const refusal = error && (
    <p
      class="error"
      role="alert"
      key={error}
      ref={(line) => line?.scrollIntoView({ block: "center" })}
    >
      {error}
    </p>
  );
  return [attempt, refusal] as const;
}

interface FormDialogProps extends DialogProps {
  title: string;
  /** The button's text. */
  action: string;
  onSubmit: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A dialog that stays open, with all that was typed, until the application has taken it. */
export function FormDialog({ title, action, onSubmit, onClose, children }: FormDialogProps) {
  const [attempt, refusal] = useAttempt(onClose);
  return (
    <Dialog title={title} onClose={onClose} class="club">
      <Form onSubmit={() => attempt(onSubmit)}>
        {children}
        {refusal}
        <div class="actions">
          <Button kind="primary" submits>
            {action}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

interface TextProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** With this it takes several lines. */
  rows?: number;
  isDate?: boolean;
}

export function TextField({ label, value, onChange, rows, isDate }: TextProps) {
  const onInput = (event: Event) => onChange((event.currentTarget as HTMLInputElement).value);
  const shared = { value, onInput, dir: "auto" as const, spellcheck: false };
  if (isDate) {
    return (
      <Field label={label}>
        <input {...shared} type="date" />
      </Field>
    );
  }
  return (
    <Field label={label}>
      {rows ? <textarea {...shared} rows={rows} /> : <input {...shared} maxlength={40} />}
    </Field>
  );
}

/** Return some state, and for any of its keys the `value` and `onChange` of a field. */
export function useFields<State extends object>(initial: State) {
  const [state, setState] = useState(initial);
  const field = <Key extends keyof State>(key: Key) => ({
    value: state[key],
    onChange: (value: State[Key]) => setState((before) => ({ ...before, [key]: value })),
  });
  return [state, field] as const;
}
