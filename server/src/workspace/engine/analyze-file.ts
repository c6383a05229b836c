/** Runs the stages after `resolve/` over one file's methods. A failure stays inside its method. */
import { buildFlowGraph } from "../../flow/lowering";
import { addUsage, type Usage } from "../../locality/usage";
import { allFieldStates, predict, solve } from "../../predict/predict";
import { LimitExceeded } from "../../protocol/limits";
import type { ClassOutline, FileReport, MethodReport, Problem, State } from "../../protocol/report";
import type { Settings } from "../../protocol/settings";
import type { ResolvedMethod, ResolvedUnit } from "../../resolve/resolved";
import type { Lines } from "../../syntax/lines";
import type { ParsedFile } from "../../syntax/parse";

/** `usage` leaves the methods out, and `editor` adds their chains over all fields. */
export type Detail = "usage" | "report" | "editor";

export interface FileResults {
  report: FileReport;
  usage: Usage;
  /** For each method of the report. */
  allFieldStates: State[][];
}

export function failure(error: unknown): Pick<Problem, "kind" | "message"> {
  if (error instanceof LimitExceeded) return { kind: "limit", message: error.message };
  return { kind: "internal", message: `Not analysed: OOPredictor failed here. ${String(error)}` };
}

export function analyzeFile(
  file: string,
  parsed: ParsedFile,
  resolved: ResolvedUnit,
  settings: Settings,
  detail: Detail,
): FileResults {
  const { lines } = parsed;
  const problems = parsed.problems.map(({ kind, message, ...range }): Problem => ({
    file,
    ...lines.span(range),
    kind,
    message,
  }));
  const report: FileReport = { file, methods: [], classes: outlines(file, resolved, lines), problems };
  const results: FileResults = { report, usage: new Map(), allFieldStates: [] };
  for (const method of resolved.methods) {
    try {
      const graph = buildFlowGraph(method.body, parsed);
      const solved = solve(graph, settings.model);
      const states = allFieldStates(solved);
      if (detail !== "usage") {
        const { unknowns } = graph;
        const stale = method.stale || undefined;
        report.methods.push({
          ...heading(file, method, lines),
          ...predict(solved, settings.fields),
          unresolved: unknowns.length,
          unknowns,
          stale,
        });
      }
      if (detail === "editor") {
        results.allFieldStates.push(
          states.map((state) => ({ ...state, accesses: state.accesses.map(({ access }) => access) })),
        );
      }
      addUsage(results.usage, states);
    } catch (error) {
      problems.push({ file, ...lines.span(method.nameRange ?? method.ranges[0]), ...failure(error) });
    }
  }
  problems.sort((a, b) => a.line - b.line || a.column - b.column);
  return results;
}

type Heading = Pick<
  MethodReport,
  "class" | "name" | "parameters" | "label" | "kind" | "file" | "line" | "endLine" | "nameSpan" | "regions"
>;

function heading(file: string, method: ResolvedMethod, lines: Lines): Heading {
  const { name, parameters, label, kind, nameRange } = method;
  const regions = method.ranges.map((range) => lines.region(range));
  const { line, endLine } = regions[0];
  return {
    class: method.class,
    name,
    parameters,
    label,
    kind,
    file,
    line,
    endLine,
    nameSpan: nameRange && lines.span(nameRange),
    regions,
  };
}

function outlines(file: string, { classes }: ResolvedUnit, lines: Lines): ClassOutline[] {
  return classes.map(({ name, label, range, nameRange, fields }) => ({
    name,
    label,
    file,
    region: lines.region(range),
    nameSpan: lines.span(nameRange),
    fields: fields.map((field) => ({
      name: field.name,
      type: field.type,
      nameSpan: field.nameRange && lines.span(field.nameRange),
    })),
  }));
}
