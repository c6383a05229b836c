/** What stands below the affinity graph: the heap's figures, the byte map and the copy tree, each of which folds. */
import { classHeapLine } from "../../../server/src/present/heap-wording";
import { copyFigures, layoutLine } from "../../../server/src/present/memory-wording";
import type { ClassReport } from "../../../server/src/protocol/report";
import { element } from "../dom";
import { byteMap } from "./byte-map";
import { copyTree } from "./copy-tree";
import { markField, type PickField } from "./field-button";
import { heapMap, type Reveal } from "./heap-map";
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

interface MemoryHost {
  pick: PickField;
  reveal: Reveal;
  openParts: string[];
  saveOpenParts: (ids: string[]) => void;
}

/** It draws again only when the picture changes, which keeps the keyboard's focus and the scroll position. */
export function createMemoryView({ pick, reveal, openParts, saveOpenParts }: MemoryHost): MemoryView {
  const heapPart = createPart("heap", "Memory");
  const layoutPart = createPart("layout", "Layout");
  const copyPart = createPart("copy-order", "Copy order");
  const parts = [heapPart.element, layoutPart.element, copyPart.element];
  const root = element("div", "memory", ...parts);
  for (const part of parts) {
    part.open = openParts.includes(part.id);
    part.addEventListener("toggle", () => saveOpenParts(parts.filter(({ open }) => open).map(({ id }) => id)));
  }
  let shown: { name?: string; shape?: string; selected?: number } = {};

  function show(report: ClassReport | undefined, selected?: number): void {
    const { name, layout, layoutUnknown, copyOrder, groups, fields, heap } = report ?? {};
    const shape = JSON.stringify([
      name,
      layout,
      layoutUnknown,
      copyOrder,
      groups,
      heap,
      fields?.map((field) => ({ ...field, nameSpan: 0 })),
    ]);
    if (shape !== shown.shape) {
      const scrolled = name === shown.name ? (root.querySelector(".byte-map")?.scrollTop ?? 0) : 0;
      heapPart.show(heap && classHeapLine(heap), report && heap && heapMap(report, heap, pick, reveal));
      layoutPart.show(report && layoutLine(report), report && layout && byteMap(report, layout, pick));
      copyPart.show(copyOrder && copyFigures(copyOrder), report && copyOrder && copyTree(report, copyOrder, pick));
      root.querySelector(".byte-map")?.scrollTo({ top: scrolled });
    }
    const cells = [heapPart, layoutPart].map((part) => markField(part.element, selected));
    const cell = heapPart.element.open ? (cells[0] ?? cells[1]) : cells[1];
    markField(copyPart.element, selected);
    const isPickedHere = document.hasFocus() && root.contains(document.activeElement);
    if ((name !== shown.name || selected !== shown.selected) && !isPickedHere)
      cell?.scrollIntoView({ block: "nearest" });
    shown = { name, shape, selected };
  }

  function setOpen(isOpen: boolean): void {
    // The copy tree is of one collector only, so it stays folded until it is asked for.
    heapPart.element.open = layoutPart.element.open = isOpen;
    markField(root, shown.selected)?.scrollIntoView({ block: "nearest" });
  }
  return { element: root, show, setOpen };
}
