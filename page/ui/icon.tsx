/** Line icons on a 24-unit grid. */

const PATHS = {
  undo: "M8 5 4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10",
  redo: "m16 5 4 4-4 4M20 9H9.5a5 5 0 0 0 0 10H14",
  hint: "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10 20.5h4",
  resign: "M6 21V4m0 1c4-2.5 7 2.5 13 0v9c-6 2.5-9-2.5-13 0",
  draw: "M6 9.5h12M6 14.5h12",
  close: "M6 6l12 12M18 6 6 18",
  delete: "M5 7h14M10 7V4.5h4V7M7 7l.8 12.5h8.4L17 7M10.5 10.5v6M13.5 10.5v6",
  settings:
    "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  turn: "M5 11a7 7 0 0 1 12.5-3.5M18 3.5V8h-4.5M19 13a7 7 0 0 1-12.5 3.5M6 20.5V16h4.5",
  done: "m5 12.5 4.5 4.5L19 7.5",
  edit: "m5 19 1-4.5L15.5 5 19 8.5 9.5 18zM13.5 7l3.5 3.5",
  open: "M4 18V6h5.5l2 2.5H19V11M4 18l2.5-7H21l-2.5 7z",
  share: "M12 15V4M8 7.5 12 4l4 3.5M8 11H5.5v9h13v-9H16",
  first: "M7 6v12M17 6l-6 6 6 6",
  previous: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg viewBox="0 0 24 24" class="icon" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
