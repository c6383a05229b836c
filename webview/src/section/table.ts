/** A graph as a table, with a row for each node. */
import "./table.css";
import { button, element, replaceKeepingFocus } from "../dom";

export interface Entry {
  text: string;
  /** The node that it stands for. */
  id?: string;
  pick?: () => void;
}

export interface Table {
  columns: string[];
  /** A cell is some lines. The first cell names its row. */
  rows: (string | Entry)[][][];
}

export interface TableView {
  element: HTMLElement;
  /** With a `query`, only the rows that hold it. */
  show: (table: Table, query: string) => void;
  mark: (marks: Record<string, string[]>) => void;
}

export function includesQuery(text: string, query: string): boolean {
  return text.toLowerCase().includes(query.toLowerCase());
}

const entryOf = (line: string | Entry): Entry => (typeof line === "string" ? { text: line } : line);

export function createTableView(): TableView {
  const root = Object.assign(element("div", "table"), { tabIndex: 0, role: "group" });
  let shown: { text: string; rows: Entry[][][] } = { text: "", rows: [] };

  function show(table: Table, query: string): void {
    const rows = table.rows
      .map((cells) => cells.map((lines) => lines.map(entryOf)))
      .filter((cells) => cells.flat().some(({ text }) => includesQuery(text, query)));
    const before = shown.text;
    shown = { text: JSON.stringify([table.columns, rows]), rows };
    if (shown.text === before) return;
    const lineElement = (row: number, cell: number, line: number): HTMLElement => {
      const { text, id, pick } = rows[row][cell][line];
      // The source may move while the words stay.
      const created = pick ? button("", () => shown.rows[row][cell][line].pick?.(), text) : element("div", "", text);
      if (id !== undefined) created.dataset.id = id;
      return created;
    };
    const heading = (scope: string, ...children: (Node | string)[]): HTMLElement =>
      Object.assign(element("th", "", ...children), { scope });
    const body = rows.map((cells, row) => {
      const [first, ...others] = cells.map((lines, cell) => lines.map((_, line) => lineElement(row, cell, line)));
      return element("tr", "", heading("row", ...first), ...others.map((lines) => element("td", "", ...lines)));
    });
    const head = element("thead", "", element("tr", "", ...table.columns.map((name) => heading("col", name))));
    const content = rows.length > 0 ? element("table", "", head, element("tbody", "", ...body)) : undefined;
    replaceKeepingFocus(root, content ?? element("p", "empty", "No row holds that text."));
  }

  function mark(marks: Record<string, string[]>): void {
    for (const line of root.querySelectorAll<HTMLElement>("[data-id]")) {
      for (const [name, ids] of Object.entries(marks)) line.classList.toggle(name, ids.includes(line.dataset.id!));
    }
  }
  return { element: root, show, mark };
}
