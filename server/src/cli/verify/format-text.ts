import { plain } from "../../present/methods";
import { contextLines, summaryTables, type Table, type VerifyReport, worstTable } from "./tables";

function tableLines({ title, head, rows, textColumns }: Table): string[] {
  const lines = (head.length > 0 ? [head, ...rows] : rows).map((cells) =>
    cells.map((cell) => cell.replace("\n", "  ")),
  );
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const aligned = (cell: string, column: number): string =>
    textColumns.includes(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return ["", title, ...lines.map((cells) => `  ${cells.map(aligned).join("  ")}`.trimEnd())];
}

export function formatText(report: VerifyReport): string {
  const tables = [...Object.values(summaryTables(report.summary)), worstTable(report)];
  const lines = [...contextLines(report), ...tables.filter(({ rows }) => rows.length > 0).flatMap(tableLines)];
  return `${lines.map(plain).join("\n")}\n`;
}
