/** Strings become text nodes, so nothing from the user's code is ever parsed as HTML. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

export function button(className: string, onClick: () => void, ...children: (Node | string)[]): HTMLElement {
  const created = element("button", className, ...children);
  created.addEventListener("click", onClick);
  return created;
}

/** Each meaning that a picture needs, by the CSS class of its sample. */
export type Legend = Record<string, string | false>;

export function legendKeys(legend: Legend): HTMLElement[] {
  return Object.entries(legend).flatMap(([sample, meaning]) =>
    meaning ? [element("span", "key", element("span", `sample ${sample}`), meaning)] : [],
  );
}
