/** A part of the panel that folds: a heading, notes, a graph or the reason why there is none, and a legend. */
import type { StylesheetJson } from "cytoscape";
import { counted } from "../../../server/src/present/wording";
import type { Export, Section, Source } from "../../../server/src/protocol/messages";
import { button, element, type Legend, legendKeys, replaceKeepingFocus } from "../dom";
import { type Drawing, MAX_DETAIL } from "../graph/drawing";
import { keepGraphsInPlace, releaseGraphs } from "../graph/steady";
import { createGraph, type Marks, type Picture } from "../graph/graph";
import { KEYBOARD_HELP } from "../graph/keyboard";
import type { Theme } from "../graph/theme";
import "./section.css";
import "./legend.css";
import { createTableView, type Table } from "./table";
import { createTools } from "./tools";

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

/** One graph, in all its forms. */
export interface Body extends Omit<Picture, "draw" | "marks"> {
  /** `detail` runs from 0 to `MAX_DETAIL`. */
  draw: (detail: number) => Drawing;
  marks: Omit<Marks, "found">;
  /** The ids of the nodes that hold a text, drawn or not. */
  find: (query: string) => string[];
  table: () => Table;
  dot: () => string;
  json: object;
}

interface Content {
  subject?: string;
  figures?: string;
  caveat?: Caveat;
  notes?: Note[];
  legend?: Legend;
  body: Body | string;
}

export interface SectionView {
  element: HTMLElement;
  show: (content: Content) => void;
  setExpanded: (isExpanded: boolean) => void;
}

export interface SectionState {
  isFolded: boolean;
  isTable: boolean;
}

export interface SectionHost {
  reveal: (source: Source) => void;
  export: (exported: Export) => void;
  state?: SectionState;
  save: (state: SectionState) => void;
  /** It stands at the end of the heading. */
  action?: HTMLElement;
}

interface SectionOptions {
  id: Section;
  title: string;
  style: (theme: Theme) => StylesheetJson;
  /** What stands below the graph. */
  footers?: HTMLElement[];
}

function noteElement({ text, isQuiet, pick }: Note): HTMLElement {
  const className = isQuiet ? "note quiet" : "note";
  return pick ? button(className, pick, text) : element("div", className, text);
}

export function createSection(host: SectionHost, { id, title, style, footers = [] }: SectionOptions): SectionView {
  const state: SectionState = { isFolded: false, isTable: false, ...host.state };
  let current: { subject: string; body: Body } | undefined;
  let detail = 0;
  let search = { query: "", at: 0, count: 0 };

  const [subject, caveat, figures] = ["subject", "caveat", "figures"].map((name) => element("span", name));
  const [notes, legend] = [element("div", "notes"), element("div", "legend graph-only")];
  const empty = element("p", "empty");
  const canvas = Object.assign(element("div", "canvas"), { role: "application", ariaDescription: KEYBOARD_HELP });
  const spoken = Object.assign(element("div", "spoken"), { role: "status" });
  const graph = createGraph(canvas, style, (text) => (spoken.textContent = text));
  const table = createTableView();
  const tools = createTools(title, {
    zoom: graph.zoom,
    showTable: (isTable) => setState({ isTable }),
    find,
    export: exportAs,
    setDetail(wanted) {
      detail = wanted;
      render();
    },
  });

  const toggle = button(
    "heading",
    () => setState({ isFolded: !state.isFolded }),
    element("span", "title", title),
    subject,
    caveat,
  );
  const stage = element("div", "stage graph-only", canvas, spoken);
  const toolbar = element("div", "toolbar", figures, tools.buttons);
  const picture = element("div", "picture", toolbar, ...tools.strips, stage, table.element, legend);
  const header = element("div", "header", element("h2", "", toggle), host.action ?? "");
  const root = element("section", "", header, element("div", "body", notes, empty, picture, ...footers));
  Object.assign(root, { id, ariaLabel: title });
  root.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement || !current) return;
    event.preventDefault();
    tools.openSearch();
  });

  function setState(changes: Partial<SectionState>): void {
    host.save(Object.assign(state, changes));
    releaseGraphs();
    toggle.ariaExpanded = String(!state.isFolded);
    root.classList.toggle("folded", state.isFolded);
    root.classList.toggle("as-table", state.isTable);
    tools.table.set(state.isTable);
    render();
  }

  const matches = (): string[] => (current && search.query ? current.body.find(search.query) : []);

  function renderGraph(body: Body): void {
    const marks = { ...body.marks, found: matches() };
    const omitted = graph.show({ ...body, marks, shape: `${detail} ${body.shape}`, draw: () => body.draw(detail) });
    tools.showDetail(detail, omitted);
    // It holds for one drawing.
    body.focus = undefined;
  }

  function render(): void {
    if (!current || state.isFolded) return;
    if (!state.isTable) return renderGraph(current.body);
    table.show(current.body.table(), search.query);
    table.mark(current.body.marks);
  }

  function find(query: string, step: number): void {
    search = { query, at: step === 0 ? 0 : search.at + step, count: 0 };
    render();
    const found = matches();
    search.count = found.length;
    if (state.isTable || query === "") {
      graph.goTo(undefined);
      return tools.showMatches("");
    }
    if (found.length === 0) return tools.showMatches("no match");
    const at = (search.at = (search.at + found.length) % found.length);
    let isDrawn = graph.goTo(found[at]);
    // Only Enter draws more, so that typing stays quick.
    while (!isDrawn && step !== 0 && detail < MAX_DETAIL) {
      detail++;
      render();
      isDrawn = graph.goTo(found[at]);
    }
    const hint = detail < MAX_DETAIL ? ", hidden: Enter shows more" : ", hidden: the table has it";
    tools.showMatches(`${at + 1} of ${found.length}${isDrawn ? "" : hint}`);
    if (!isDrawn && step === 0) search.at--;
  }

  function exportAs(format: Export["format"]): void {
    const { subject: name, body } = current!;
    if (format === "dot") return host.export({ name, format, content: body.dot() });
    if (format === "json")
      return host.export({ name, format, content: `${JSON.stringify(body.json, undefined, 2)}\n` });
    // Cytoscape draws nothing while it is out of sight.
    setState({ isTable: false });
    host.export({ name, format, content: graph.toImage(format, `${title} of ${name}`) });
  }

  function show(content: Content): void {
    const { body } = content;
    subject.textContent = subject.title = content.subject ?? "";
    caveat.textContent = content.caveat?.short ?? "";
    caveat.title = content.caveat?.full ?? "";
    figures.textContent = content.figures ?? "";
    replaceKeepingFocus(notes, ...(content.notes ?? []).map(noteElement));
    legend.replaceChildren(...legendKeys(content.legend ?? {}));
    canvas.ariaLabel = table.element.ariaLabel = `${title} of ${subject.textContent}`;
    picture.hidden = typeof body === "string";
    empty.hidden = !picture.hidden;
    root.classList.toggle("blank", picture.hidden);
    if (typeof body === "string") empty.textContent = body;
    else if (body.identity !== current?.body.identity) [detail, search.at] = [0, -1];
    if (content.subject === current?.subject) keepGraphsInPlace();
    current = typeof body === "string" ? undefined : { subject: content.subject ?? title, body };
    render();
    showCount();
  }

  /** Of the matches as they are now, with no move to any. */
  function showCount(): void {
    const count = matches().length;
    if (count === search.count && search.at >= 0) return;
    search = { ...search, at: -1, count };
    tools.showMatches(
      state.isTable || search.query === "" ? "" : count === 0 ? "no match" : counted(count, "match", "matches"),
    );
  }

  setState({});
  show({ body: "Analysing…" });
  return { element: root, show, setExpanded: (isExpanded) => setState({ isFolded: !isExpanded }) };
}
