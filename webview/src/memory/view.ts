/** What stands below the affinity graph: the byte map and the copy tree, each of which folds. */
import { copyFigures, layoutLine } from "../../../server/src/present/memory-wording";
import type { ClassReport } from "../../../server/src/protocol/report";
import { element } from "../dom";
import { byteMap } from "./byte-map";
import { copyTree } from "./copy-tree";
import { markField, type PickField } from "./field-button";
import "./memory.css";

export interface MemoryView {
  element: HTMLElement;
  show: (report: ClassReport | undefined, selected?: number) => void;
  setOpen: (isOpen: boolean) => void;
}

interface Part {
  element: HTMLDetailsElement;
  /** With no figures it is hidden. */
  show: (figures: string | undefined, content?: HTMLElement[]) => void;
}

function createPart(id: string, title: string): Part {
  const figures = element("span", "part-figures");
  const content = element("div", "");
  const summary = element("summary", "", element("span", "title", title), figures);
  const root = Object.assign(element("details", "", summary, content) as HTMLDetailsElement, { id, hidden: true });
  return {
    element: root,
    show(text, children = []) {
      root.hidden = text === undefined;
      figures.textContent = text ?? "";
      content.replaceChildren(...children);
    },
  };
}

/** It draws again only when the picture changes, which keeps the keyboard's focus and the scroll position. */
export function createMemoryView(pick: PickField): MemoryView {
  const layoutPart = createPart("layout", "Layout");
  const copyPart = createPart("copy-order", "Copy order");
  const root = element("div", "memory", layoutPart.element, copyPart.element);
  let shown: { name?: string; shape?: string; selected?: number } = {};

  function show(report: ClassReport | undefined, selected?: number): void {
    const { name, layout, layoutUnknown, copyOrder, groups, fields } = report ?? {};
    const shape = JSON.stringify([
      name,
      layout,
      layoutUnknown,
      copyOrder,
      groups,
      fields?.map((field) => ({ ...field, nameSpan: 0 })),
    ]);
    if (shape !== shown.shape) {
      const scrolled = name === shown.name ? (root.querySelector(".byte-map")?.scrollTop ?? 0) : 0;
      layoutPart.show(report && layoutLine(report), report && layout && byteMap(report, layout, pick));
      copyPart.show(copyOrder && copyFigures(copyOrder), report && copyOrder && copyTree(report, copyOrder, pick));
      root.querySelector(".byte-map")?.scrollTo({ top: scrolled });
    }
    const cell = markField(layoutPart.element, selected);
    markField(copyPart.element, selected);
    const isPickedHere = document.hasFocus() && root.contains(document.activeElement);
    if ((name !== shown.name || selected !== shown.selected) && !isPickedHere)
      cell?.scrollIntoView({ block: "nearest" });
    shown = { name, shape, selected };
  }

  function setOpen(isOpen: boolean): void {
    layoutPart.element.open = copyPart.element.open = isOpen;
    markField(layoutPart.element, shown.selected)?.scrollIntoView({ block: "nearest" });
  }
  return { element: root, show, setOpen };
}
