/** Prints one file's methods. A worker does it, since the bytes are far cheaper to send and keep than the reports. */
import type { MethodReport } from "../protocol/report";
import { footprintFigures } from "./memory-wording";
import { stateLines, summaryLines } from "./notation";
import { hasAccesses } from "./wording";

/** `json` is an array's items without its brackets. `chains` is text with each method's states. */
export type MethodFormat = "json" | "text" | "chains";

export interface PrintedMethods {
  /** In UTF-8. */
  bytes: Uint8Array;
  /** How many methods had nothing to show. */
  omitted: number;
}

/** Source text and file names must not steer the terminal. */
export function plain(line: string): string {
  return line.replace(/\p{Cc}/gu, " ");
}

export function paragraph(lines: string[]): string {
  return `${lines.map(plain).join("\n").trimEnd()}\n\n`;
}

function methodText(method: MethodReport, withStates: boolean): string {
  const footprint = footprintFigures(method.footprint);
  const states = withStates ? ["", ...stateLines(method)] : [];
  return paragraph([...summaryLines(method), ...(footprint ? [`      // ${footprint}`] : []), ...states]);
}

export function printMethods(methods: MethodReport[], format: MethodFormat): PrintedMethods {
  const shown = methods.filter(
    (each) => format !== "text" || hasAccesses(each) || each.unresolved > 0 || each.unresolvedCalls,
  );
  const text =
    format === "json"
      ? JSON.stringify(shown).slice(1, -1)
      : shown.map((each) => methodText(each, format === "chains")).join("");
  return { bytes: new TextEncoder().encode(text), omitted: methods.length - shown.length };
}

/** From the format `json`. */
export function parseMethods({ bytes }: PrintedMethods): MethodReport[] {
  return JSON.parse(`[${new TextDecoder().decode(bytes)}]`) as MethodReport[];
}
