import type { ComponentChildren } from "preact";

/** A link with a line about it, for a list of class "entries". */
export function Entry(props: { href: string; about: string; children: ComponentChildren }) {
  return (
    <li>
      <a href={props.href}>
        <strong>{props.children}</strong>
        <span class="muted">{props.about}</span>
      </a>
    </li>
  );
}
