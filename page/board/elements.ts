/** The board draws itself, since it animates between one state and the next. */

type Attributes = Record<string, string>;

export function html(tag: string, attributes: Attributes = {}, ...children: Element[]) {
  return made(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Element[]) {
  return made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function made<E extends Element>(element: E, attributes: Attributes, children: Element[]) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
