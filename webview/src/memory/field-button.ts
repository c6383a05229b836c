import { button } from "../dom";

/** Takes an index among the fields that the class declares. */
export type PickField = (field: number) => void;

/** It is marked while its field is the selected one. */
export function fieldButton(className: string, field: number, pick: PickField, ...children: Node[]): HTMLElement {
  const created = button(className, () => pick(field), ...children);
  created.dataset.field = String(field);
  return created;
}

/** Returns the first that it has marked. */
export function markField(container: HTMLElement, field: number | undefined): HTMLElement | undefined {
  const buttons = [...container.querySelectorAll<HTMLElement>("[data-field]")];
  for (const each of buttons) each.ariaCurrent = String(each.dataset.field === String(field));
  return buttons.find(({ ariaCurrent }) => ariaCurrent === "true");
}
