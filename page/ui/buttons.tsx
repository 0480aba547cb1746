/** Buttons. What they do may be a promise: a failure becomes a notice, so it needs no `catch`. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useKeys } from "../shell/hooks";
import { type Action, reporting } from "../shell/notices";
import { t } from "../shell/words";
import { Icon, type IconName } from "./icon";

type Act = () => unknown;

interface ButtonProps {
  /** Any of "primary", "quiet", "danger" and "small". */
  kind?: string;
  /** Further presses do nothing until its promise settles. */
  onClick?: Act;
  /** Makes it a link. */
  href?: string;
  disabled?: boolean;
  /** It keeps the focus while it has nothing to do, as a `disabled` button would not. */
  idle?: boolean;
  /** Whether it submits its form, which Enter in a field then does too. */
  submits?: boolean;
  /** Its name for a screen reader, where its words alone do not say what it acts on. */
  label?: string;
  children: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const { kind = "", onClick, href, disabled, idle, submits, label, children } = props;
  const press = useOneAtATime(idle ? undefined : onClick);
  const aria = { "aria-disabled": idle, "aria-label": label };
  const shared = { class: `button ${kind}`, onClick: press, children, ...aria };
  if (href) return <a href={href} {...shared} />;
  return <button type={submits ? "submit" : "button"} disabled={disabled} {...shared} />;
}

interface ButtonsProps {
  /** Those that are false are left out. */
  of: (Action | false | null | "" | undefined)[];
  /** Whom they act on, for a screen reader. */
  whose?: string;
}

/** Small buttons, of which some come and go. */
export function Buttons({ of, whose: name }: ButtonsProps) {
  return of.map((action, index) => {
    if (!action) return null;
    const { label, kind = "", ...does } = action;
    const spoken = name && t("room.of_player", { action: label, name });
    return (
      <Button key={index} kind={`small ${kind}`} label={spoken} {...does}>
        {label}
      </Button>
    );
  });
}

/** Return a handler that does nothing while its last call is still at work. */
export function useOneAtATime(act: Act | undefined) {
  const isBusy = useRef(false);
  return async () => {
    if (isBusy.current || !act) return;
    isBusy.current = true;
    await reporting(act);
    isBusy.current = false;
  };
}

interface IconProps {
  icon: IconName;
  label: string;
  onClick: Act;
}

export function IconButton({ icon, label, onClick, pressed }: IconProps & { pressed?: boolean }) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      onClick={() => reporting(onClick)}
    >
      <Icon name={icon} />
    </button>
  );
}

interface ToolProps extends IconProps {
  shortcut?: string;
  /** It keeps the focus while it has nothing to do, as a `disabled` button would not. */
  idle?: boolean;
  /** Whether it is meant to be pressed quickly, so that a double press counts twice. */
  repeats?: boolean;
}

/** An icon over a word, for a row of class "tools". */
export function Tool({ icon, label, onClick, shortcut, idle = false, repeats }: ToolProps) {
  useKeys(shortcut ? { [shortcut]: !idle && onClick } : {});
  return (
    <button
      type="button"
      class="tool"
      aria-disabled={idle}
      aria-keyshortcuts={shortcut}
      data-repeats={repeats}
      onClick={() => idle || reporting(onClick)}
    >
      <Icon name={icon} />
      {label}
    </button>
  );
}

interface FileButtonProps extends Pick<ButtonProps, "kind" | "children"> {
  onFiles: (files: File[]) => unknown;
  multiple?: boolean;
}

/** A button that asks for a file, or for several. */
export function FileButton({ onFiles, multiple, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  function take({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = ""; // So that the same file can be chosen again.
    if (files.length) reporting(() => onFiles(files));
  }
  return (
    <span>
      <Button {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" multiple={multiple} hidden onChange={take} />
    </span>
  );
}
