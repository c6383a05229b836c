/** Disagreements as text to fix from. */
import path from "node:path";
import { projectRoot } from "../support/tools";
import type { Disagreement } from "./compare";

function describe({ verdict, kind, method, file, line, missing, extra, orders, admitted }: Disagreement): string {
  const shownFile = file.startsWith(projectRoot) ? path.relative(projectRoot, file) : file;
  const lines = [
    `${shownFile}:${line} ${verdict} [${kind}] ${method}`,
    ...missing.map((access) => `  missing  ${access}`),
    ...extra.map((access) => `  extra    ${access}`),
    ...(orders ? [`  javac    ${orders.javac.join(", ")}`, `  ours     ${orders.ours.join(", ")}`] : []),
    ...admitted.map((admission) => `  admits   ${admission}`),
  ];
  return `${lines.join("\n")}\n`;
}

/** The wrong ones first: they mislead, while the others only leave a gap. */
export function detailsOf(disagreements: Disagreement[]): string {
  return ["wrong", "unresolved"]
    .flatMap((wanted) => disagreements.filter(({ verdict }) => verdict === wanted))
    .map(describe)
    .join("\n");
}
