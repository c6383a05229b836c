/** The strip that names the selected field, and the methods that access it. */
import "./selection.css";
import type { Source, UsesView } from "../../../server/src/protocol/messages";
import { shortClassName } from "../../../server/src/present/notation";
import type { FieldName } from "../../../server/src/protocol/report";
import { counted } from "../../../server/src/present/wording";
import { button, element, replaceKeepingFocus, toolButton } from "../dom";

export interface Selected extends FieldName {
  /** How many methods of the workspace touch it. */
  methods: number;
}

export interface SelectionStrip {
  element: HTMLElement;
  show: (selected: Selected | undefined, uses?: UsesView) => void;
}

export function createSelectionStrip(reveal: (source: Source) => void, clear: () => void): SelectionStrip {
  const content = element("div", "uses");
  const root = element("div", "selection", content, toolButton("✕", "Clear the selection (Escape)", clear));
  root.hidden = true;

  function show(selected: Selected | undefined, uses?: UsesView): void {
    root.hidden = !selected;
    if (!selected) return;
    const methods = (uses ?? [])
      .toSorted((a, b) => b.places.length - a.places.length)
      .map(({ label, file, places: [span] }) => button("use", () => reveal({ uri: file, span }), label));
    const elsewhere = selected.methods - methods.length;
    const rest = uses && elsewhere > 0 ? `${counted(elsewhere, "method")} in files that are not open` : undefined;
    replaceKeepingFocus(
      content,
      element("span", "lit", `${shortClassName(selected.class)}.${selected.field}`),
      ...methods,
      rest ?? (methods.length > 0 ? "" : `in ${counted(selected.methods, "method")}`),
    );
  }
  return { element: root, show };
}
