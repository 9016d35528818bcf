// Finds and makes elements.

export function byId<T extends HTMLElement = HTMLElement>(id: string, type?: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no fitting #${id}`);
  return found as T;
}

/** Any string among the `children` stays text. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The nodes of markup that the engine has made. Nothing else may be passed. */
export function drawn(markup: string): DocumentFragment {
  return make("template", { innerHTML: markup }).content;
}

/** A sentence whose backquotes become code. */
export const prose = (text: string): (Node | string)[] =>
  text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));

/** Shows a value in a field, unless the user is typing there. */
export function reflect(field: HTMLInputElement | HTMLSelectElement, value: string): void {
  const isTyping = document.activeElement === field && !(field instanceof HTMLSelectElement);
  if (!isTyping && field.value !== value) field.value = value;
}

/** Gives a function that calls `action` once it has not been called for so long. */
export function debounced(ms: number, action: () => unknown): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, ms);
  };
}
