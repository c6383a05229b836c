import { plain } from "../../present/methods";
import {
  contextLines,
  DISTRUST,
  REMEDY,
  scoreOf,
  summaryTables,
  type Table,
  verdict,
  type VerifyReport,
  whereIs,
} from "./tables";

function tableLines({ title, head, rows, textColumns }: Table): string[] {
  const lines = head.length > 0 ? [head, ...rows] : rows;
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const aligned = (cell: string, column: number): string =>
    textColumns.includes(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return ["", title, ...lines.map((cells) => `  ${cells.map(aligned).join("  ")}`.trimEnd())];
}

export function formatText(report: VerifyReport): string {
  const { worst, summary } = report;
  const distrusted = worst.flatMap((each) => [
    `  ${each.label}  ${whereIs(each)}`,
    `      ${scoreOf(each)}. ${each.reason}`,
  ]);
  const lines = [
    ...contextLines(report),
    "",
    verdict(report),
    ...(worst.length > 0 ? ["", DISTRUST, ...distrusted, "", REMEDY] : []),
    ...Object.values(summaryTables(summary)).flatMap(tableLines),
  ];
  return `${lines.map(plain).join("\n")}\n`;
}
