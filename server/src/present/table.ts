/** A table of plain strings, for a terminal or a page. */
import { type Markup, markup } from "./markup";

export interface Table {
  title: string;
  head: string[];
  /** A line break in a cell starts a note on it. */
  rows: string[][];
  /** The columns that hold words. The others hold numbers. */
  textColumns: number[];
}

function alignedLines(lines: string[][], isText: (column: number) => boolean): string[] {
  const widths = (lines.at(0) ?? []).map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const aligned = (cell: string, column: number): string =>
    isText(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return lines.map((cells) => `  ${cells.map(aligned).join("  ")}`.trimEnd());
}

/** With no title or head. The first `numbers` columns are aligned to the right. */
export function table(rows: string[][], numbers = 0): string[] {
  return alignedLines(rows, (column) => column >= numbers);
}

export function tableLines({ title, head, rows, textColumns }: Table): string[] {
  const lines = (head.length > 0 ? [head, ...rows] : rows).map((cells) =>
    cells.map((cell) => cell.replace("\n", "  ")),
  );
  return ["", title, ...alignedLines(lines, (column) => textColumns.includes(column))];
}

function withNote(cell: string): Markup {
  const [text, ...notes] = cell.split("\n");
  return markup`${text}${notes.map((note) => markup`<small>${note}</small>`)}`;
}

export function tableMarkup({ title, head, rows, textColumns }: Table, hasCaption = true): Markup {
  // A terminal wants names last, where they may be of any length. A narrow page would lose them there.
  const order = [...new Set([...textColumns.slice(0, 1), ...(rows.at(0) ?? head).keys()])];
  const cells = (tag: string, texts: string[]): Markup[] =>
    order.map(
      (column) =>
        markup`<${tag}${textColumns.includes(column) ? markup` class="text"` : ""}>${withNote(texts[column])}</${tag}>`,
    );
  return markup`<table aria-label="${title}" class="${head.length > 0 ? "wide" : ""}">${hasCaption ? markup`<caption>${title}</caption>` : ""}
${head.length > 0 ? markup`<thead><tr>${cells("th", head)}</tr></thead>` : ""}
${rows.map((row) => markup`<tr>${cells("td", row)}</tr>\n`)}</table>`;
}
