import type { ComponentChildren } from "preact";

/** A table's row of headings. */
export function Head({ names }: { names: ComponentChildren[] }) {
  const cell = (name: ComponentChildren) => (name ? <th scope="col">{name}</th> : <td />);
  return (
    <thead>
      <tr>{names.map(cell)}</tr>
    </thead>
  );
}
