import type { ComponentChildren } from "preact";

interface Props {
  title: ComponentChildren;
  about?: ComponentChildren;
  href?: string;
  onClick?: () => unknown;
  /** Anything at the end of the row, such as a button. */
  children?: ComponentChildren;
}

/** A row that leads somewhere, with a line about it, for a list of class "entries". */
export function Entry({ title, about, href, onClick, children }: Props) {
  const words = (
    <>
      <strong>{title}</strong> <span class="muted">{about}</span>
    </>
  );
  return (
    <li>
      {onClick ? (
        <button type="button" onClick={onClick}>
          {words}
        </button>
      ) : (
        <a href={href}>{words}</a>
      )}
      {children}
    </li>
  );
}
