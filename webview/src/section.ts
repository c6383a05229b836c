/** A part of the panel that folds: a heading, notes, a graph or the reason why there is none, and a legend. */
import type { StylesheetJson } from "cytoscape";
import type { Place, Section, Source } from "../../server/src/protocol/messages";
import { button, element, type Legend, legendKeys } from "./dom";
import { createGraph, type GraphContent } from "./graph";
import type { Theme } from "./theme";

const ZOOM_STEP = 1.3;

export type Reveal = (source: Source) => void;

export interface Note {
  text: string;
  /** It informs rather than warns. */
  isQuiet?: boolean;
  pick?: () => void;
}

/** It comes and goes as the user types, so it stands in the heading, where it moves nothing. */
export interface Caveat {
  short: string;
  full: string;
}

interface Content {
  subject?: string;
  figures?: string;
  caveat?: Caveat;
  notes?: Note[];
  legend?: Legend;
  body: GraphContent | string;
}

export interface SectionView<View> {
  element: HTMLElement;
  show: (view: View, cursor?: Place) => void;
  setExpanded: (isExpanded: boolean) => void;
}

interface SectionOptions {
  id: Section;
  title: string;
  style: (theme: Theme) => StylesheetJson;
  /** What stands below the graph. */
  footer?: HTMLElement;
}

function tool(symbol: string, name: string, onClick: () => void): HTMLElement {
  return Object.assign(button("tool", onClick, symbol), { title: name, ariaLabel: name });
}

function noteElement({ text, isQuiet, pick }: Note): HTMLElement {
  const className = isQuiet ? "note quiet" : "note";
  return pick ? button(className, pick, text) : element("div", className, text);
}

export function createSection({ id, title, style, footer }: SectionOptions): SectionView<Content> {
  const subject = element("span", "subject");
  const caveat = element("span", "caveat");
  const figures = element("span", "figures");
  const notes = element("div", "notes");
  const empty = element("p", "empty");
  const omitted = element("span", "omitted");
  const canvas = Object.assign(element("div", "canvas"), { role: "img" });
  const graph = createGraph(canvas, style);

  const toggle = (): void => setExpanded(heading.ariaExpanded !== "true");
  const heading = button("heading", toggle, element("span", "title", title), subject, caveat);
  const legend = element("div", "legend");
  const tools = element(
    "span",
    "tools",
    tool("−", "Zoom out", () => graph.zoomBy(1 / ZOOM_STEP)),
    tool("+", "Zoom in", () => graph.zoomBy(ZOOM_STEP)),
    tool("Fit", "Show the whole graph", graph.fit),
  );
  const toolbar = element("div", "toolbar", figures, omitted, tools);
  const picture = element("div", "picture", toolbar, canvas, legend);
  const parts = [notes, empty, picture, ...(footer ? [footer] : [])];
  const root = Object.assign(element("section", "", heading, element("div", "body", ...parts)), { id });

  function setExpanded(isExpanded: boolean): void {
    heading.ariaExpanded = String(isExpanded);
    root.classList.toggle("folded", !isExpanded);
  }

  function show(content: Content): void {
    const { body } = content;
    subject.textContent = subject.title = content.subject ?? "";
    caveat.textContent = content.caveat?.short ?? "";
    caveat.title = content.caveat?.full ?? "";
    figures.textContent = content.figures ?? "";
    notes.replaceChildren(...(content.notes ?? []).map(noteElement));
    legend.replaceChildren(...legendKeys(content.legend ?? {}));
    canvas.ariaLabel = `${title} of ${subject.textContent}`;
    picture.hidden = typeof body === "string";
    empty.hidden = !picture.hidden;
    if (typeof body === "string") empty.textContent = body;
    else omitted.textContent = graph.show(body) ?? "";
  }

  setExpanded(true);
  show({ body: "Analysing…" });
  return { element: root, show, setExpanded };
}
