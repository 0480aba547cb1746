/** Modal dialogs. */

import { signal } from "@preact/signals";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { visit } from "../shell/router";
import { t } from "../shell/words";
import { Button, IconButton } from "./buttons";

const Closing = createContext((_answer?: unknown) => {});

/** Return a way to close the dialog that this component is in, with its answer if it has one. */
export function useClose() {
  return useContext(Closing);
}

interface Props {
  title: string;
  class?: string;
  children: ComponentChildren;
}

/** What `openDialog` shows. Escape and its backdrop close it. */
export function Dialog({ title, class: kind, children }: Props) {
  const close = useClose();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const pressedBackdrop = useRef(false);
  /** A stray tap must not cost a list of players, or a game's moves. */
  const isTypedIn = useRef(false);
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
      onClose={() => close()}
      onInput={(event) => {
        isTypedIn.current ||= event instanceof InputEvent;
      }}
      // `closedby` would also close it on the second half of the double click that opened it.
      onPointerDown={(event) => {
        pressedBackdrop.current = isOnBackdrop(event) && !isTypedIn.current;
      }}
      onClick={(event) => pressedBackdrop.current && isOnBackdrop(event) && close()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
      <IconButton icon="close" label={t("shell.close")} onClick={close} />
    </dialog>
  );
}

const opened = signal<{ content: ComponentChildren; close: (answer?: unknown) => void }[]>([]);
visit.subscribe(closeDialogs);

/** Open a dialog, and return its answer once it closes, as it does on leaving the screen. */
export function openDialog<Answer = void>(content: ComponentChildren) {
  return new Promise<Answer | undefined>((resolve) => {
    const close = (answer?: unknown) => {
      opened.value = opened.peek().filter((each) => each.close !== close);
      resolve(answer as Answer);
    };
    opened.value = [...opened.peek(), { content, close }];
  });
}

export function isDialogOpen() {
  return opened.value.length > 0;
}

export function closeDialogs() {
  for (const { close } of opened.peek()) close();
}

/** Where the frame draws them. */
export function Dialogs() {
  return opened.value.map(({ content, close }) => (
    <Closing.Provider key={close} value={close}>
      {content}
    </Closing.Provider>
  ));
}

type Reply<Answer> = readonly [answer: Answer, label: string, kind?: string];

/** Ask a question that has a button for each answer. */
export function ask<Answer>(title: string, text: string, replies: Reply<Answer>[]) {
  function Question() {
    const close = useClose();
    return (
      <Dialog title={title}>
        <p>{text}</p>
        <div class="actions">
          {replies.map(([answer, label, kind]) => (
            <Button key={label} kind={kind} onClick={() => close(answer)}>
              {label}
            </Button>
          ))}
        </div>
      </Dialog>
    );
  }
  return openDialog<Answer>(<Question />);
}

/** Ask before something that cannot easily be taken back. `kind` is the accepting button's. */
export function confirmed(title: string, text: string, action: string, kind = "danger") {
  return ask(title, text, [
    [false, t("shell.cancel")],
    [true, action, kind],
  ]);
}
