import { plain } from "../../present/methods";
import { tableLines } from "../../present/table";
import { contextLines, DISTRUST, REMEDY, scoreOf, summaryTables, verdict, type VerifyReport, whereIs } from "./tables";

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
