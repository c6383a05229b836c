/** Strings become text nodes, so nothing from the user's code is ever parsed as HTML. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

/** A name that, if it must wrap, does so between its words. */
export function nameElement(name: string): HTMLElement {
  const words = name.split(/(?<=\p{Ll})(?=\p{Lu})/u);
  return element("span", "name", ...words.flatMap((word) => [word, element("wbr", "")]));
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

/** Its name says more than its text, and starts with it where that is a word. */
export function toolButton(text: string, name: string, onClick: () => void): HTMLElement {
  const ariaLabel = /^\p{L}/u.test(text) ? `${text}: ${name}` : name;
  return Object.assign(button("tool", onClick, text), { title: name, ariaLabel });
}

export interface Toggle {
  element: HTMLElement;
  /** Changes its look, and tells no one. */
  set: (isOn: boolean) => void;
}

export function toggleButton(text: string, name: string, onToggle: (isOn: boolean) => void): Toggle {
  const created = toolButton(text, name, () => {
    set(created.ariaPressed !== "true");
    onToggle(created.ariaPressed === "true");
  });
  const set = (isOn: boolean): void => void (created.ariaPressed = String(isOn));
  set(false);
  return { element: created, set };
}

/** Puts the keyboard's focus back on the button at the same place, if it was inside. */
export function replaceKeepingFocus(container: HTMLElement, ...children: (Node | string)[]): void {
  const buttons = (): HTMLElement[] => [...container.querySelectorAll("button")];
  const place = document.hasFocus() ? buttons().indexOf(document.activeElement as HTMLElement) : -1;
  container.replaceChildren(...children);
  if (place >= 0) buttons()[place]?.focus();
}
