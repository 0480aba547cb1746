/** Modal dialogs. */

import { signal } from "@preact/signals";
import { type ComponentChildren, Fragment } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { visit } from "../shell/router";
import { t } from "../shell/words";
import { Button, IconButton } from "./buttons";

export interface DialogProps {
  onClose: () => void;
}

interface Props extends DialogProps {
  title: string;
  class?: string;
  children: ComponentChildren;
}

/** A dialog that is open for as long as it is drawn. Escape and its backdrop call `onClose`. */
export function Dialog({ title, onClose, class: kind, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const pressedBackdrop = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // Closing, unlike removing, gives the focus back.
  }, []);

  function isOnBackdrop({ target, clientX: x, clientY: y }: MouseEvent) {
    if (!dialog.current || target !== dialog.current) return false;
    const { left, right, top, bottom } = dialog.current.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom;
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself
    <dialog
      ref={dialog}
      class={kind}
      aria-labelledby={titleId}
      onClose={onClose}
      // `closedby` would also close it on the second half of the double click that opened it.
      onPointerDown={(event) => {
        pressedBackdrop.current = isOnBackdrop(event);
      }}
      onClick={(event) => pressedBackdrop.current && isOnBackdrop(event) && onClose()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
      <IconButton icon="close" label={t("shell.close")} onClick={onClose} />
    </dialog>
  );
}

const opened = signal<{ content: ComponentChildren; close: () => void }[]>([]);
visit.subscribe(closeDialogs);

/**
 * Open a dialog from a handler: `openDialog((close) => <Dialog onClose={close} …>)`. The promise is
 * kept when it closes, as it does on leaving the screen.
 */
export function openDialog(draw: (close: () => void) => ComponentChildren) {
  return new Promise<void>((resolve) => {
    const close = () => {
      opened.value = opened.peek().filter((each) => each.close !== close);
      resolve();
    };
    opened.value = [...opened.peek(), { content: draw(close), close }];
  });
}

export function closeDialogs() {
  for (const { close } of opened.peek()) close();
}

/** Where the frame draws them. */
export function Dialogs() {
  return opened.value.map(({ content, close }) => <Fragment key={close}>{content}</Fragment>);
}

/** Ask before something that cannot easily be taken back. `kind` is the accepting button's. */
export async function confirmed(title: string, text: string, action: string, kind = "danger") {
  let isSure = false;
  await openDialog((close) => {
    const accept = () => {
      isSure = true;
      close();
    };
    return (
      <Dialog title={title} onClose={close}>
        <p>{text}</p>
        <div class="actions">
          <Button onClick={close}>{t("shell.cancel")}</Button>
          <Button onClick={accept} kind={kind}>
            {action}
          </Button>
        </div>
      </Dialog>
    );
  });
  return isSure;
}
