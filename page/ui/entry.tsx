import type { ComponentChildren } from "preact";

interface Props {
  title: ComponentChildren;
  about?: ComponentChildren;
  href?: string;
  onClick?: () => unknown;
  /** Whether it waits for an answer. */
  isCalling?: boolean;
  /** Anything at the end of the row, such as a button. */
  children?: ComponentChildren;
}

/** A row that may lead somewhere, with a line about it, for a list of class "entries". */
export function Entry({ title, about, href, onClick, isCalling, children }: Props) {
  const words = (
    <>
      <strong>
        <bdi>{title}</bdi>
      </strong>{" "}
      <span class="muted">{about}</span>
    </>
  );
  return (
    <li class={isCalling ? "calling" : ""}>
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
