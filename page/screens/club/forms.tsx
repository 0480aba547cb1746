/** What the club's dialogs share. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../shell/api";
import { Button } from "../../ui/buttons";
import { Dialog, useClose } from "../../ui/dialog";
import { Form } from "../../ui/fields";

/** Return a way to try something that closes the dialog, and the place where a refusal is said. */
export function useRefusal() {
  const close = useClose();
  const [error, setError] = useState("");
  const attempt = (work: () => Promise<unknown>) =>
    work().then(close, (fault) => setError(messageOf(fault)));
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

interface FormDialogProps {
  title: string;
  /** The button's text. */
  action: string;
  onSubmit: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A dialog that stays open, with all that was typed, until the application has taken it. */
export function FormDialog({ title, action, onSubmit, children }: FormDialogProps) {
  const [attempt, refusal] = useRefusal();
  return (
    <Dialog title={title} class="club">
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
