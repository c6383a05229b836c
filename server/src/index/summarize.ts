/** Runs the stages from `flow/` to the summary over one file's methods. A failure stays inside its method. */
import type { Field, FlowGraph } from "../flow/graph";
import { buildFlowGraph } from "../flow/lowering";
import { NO_SKETCH, Sketcher } from "../flow/sketch/sketch";
import type { Model } from "../odds/model";
import { NO_NODES, solve } from "../odds/solve";
import { directEffects } from "./effects";
import { encodeSummary } from "./encode";
import { storesIn } from "./stores";
import {
  type ClassSummary,
  declaredField,
  type FieldSummary,
  type FileIndex,
  type FileSummary,
  type MethodSummary,
} from "./summary";
import { LimitExceeded } from "../protocol/limits";
import type { ClassOutline, FileOutline, MethodHeading, Problem } from "../protocol/report";
import type { ResolvedField, ResolvedMethod, ResolvedUnit } from "../resolve/resolved";
import type { Lines } from "../syntax/lines";
import type { ParsedFile } from "../syntax/parse";

export function failure(error: unknown): Pick<Problem, "kind" | "message"> {
  if (error instanceof LimitExceeded) return { kind: "limit", message: error.message };
  return { kind: "internal", message: `Not analysed: OOPredictor failed here. ${String(error)}` };
}

export function methodProblem({ file, nameSpan, regions }: MethodHeading, error: unknown): Problem {
  const { line, column, length } = nameSpan ?? { ...regions[0], length: 0 };
  return { file, line, column, length, ...failure(error) };
}

/** Without a model, the odds are the paper's. */
export function summarize(
  file: string,
  parsed: ParsedFile,
  resolved: ResolvedUnit,
  model: Model | undefined,
): { outline: FileOutline; summary: Uint8Array } {
  const { lines, hints } = parsed;
  const problems = parsed.problems.map(({ kind, message, ...range }): Problem => ({
    file,
    ...lines.span(range),
    kind,
    message,
  }));
  const headings = resolved.methods.map((method) => headingOf(file, method, lines));
  const methodIndexes = new Map(resolved.methods.map((method, index) => [method, index]));
  const classes = outlines(file, resolved, lines);
  const sketcher = new Sketcher(lines, methodIndexes);
  const sketches = resolved.methods.map((source) => sketcher.method(source));
  const context = { lines, hints, methodIndexes, handles: handlesIn(sketcher.file, resolved) };
  const graphs: (FlowGraph | undefined)[] = [];
  const summary: FileSummary = {
    methods: [],
    classes: classSummaries(classes, resolved, lines),
    shapes: resolved.shapes,
    sketches: sketcher.file,
    graphs: () => graphs,
  };
  summary.methods = resolved.methods.map((source, index): MethodSummary => {
    const { classId, isPrivate, isStatic, name } = source;
    const declared = { unit: summary, heading: headings[index], classId, isPrivate, isStatic };
    try {
      const graph = buildFlowGraph(source, context);
      const { events, returns, unknowns } = graph;
      const [effects, sketch, solved] = [directEffects(graph), sketches[index], solve({ name, graph }, model)];
      graphs.push(graph);
      return { ...declared, events, returns, unknowns, effects, sketch, ...solved };
    } catch (error) {
      problems.push(methodProblem(declared.heading, error));
      graphs.push(undefined);
      const nothing = { events: [], returns: [], unknowns: [], effects: 0, sketch: NO_SKETCH, nodes: NO_NODES };
      return { ...declared, ...nothing, failed: true };
    }
  });
  problems.sort((a, b) => a.line - b.line || a.column - b.column);
  const outline = { file, methods: headings, classes, problems };
  return { outline, summary: encodeSummary(summary, indexOf(resolved, summary)) };
}

/** Those for a field of a class that the file declares or reaches into. */
function handlesIn({ handles }: FileSummary["sketches"], { shapes }: ResolvedUnit): Map<Field, Field> {
  return new Map(
    handles.flatMap(({ holder, classId, name }) => {
      const field = declaredField((id) => shapes.get(id), classId, name);
      return field ? [[holder, field]] : [];
    }),
  );
}

function headingOf(file: string, method: ResolvedMethod, lines: Lines): MethodHeading {
  const { name, parameters, label, kind, nameRange } = method;
  const regions = method.ranges.map((range) => lines.region(range));
  const { line, endLine } = regions[0];
  const nameSpan = nameRange && lines.span(nameRange);
  return {
    class: method.class,
    name,
    parameters,
    label,
    kind,
    file,
    line,
    endLine,
    nameSpan,
    regions,
    stale: method.stale || undefined,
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

function classSummaries(classes: ClassOutline[], resolved: ResolvedUnit, lines: Lines): ClassSummary[] {
  return classes.map((outline, index) => {
    const { id, fields, staticFields, ignoresOuter, lacksSupertype } = resolved.classes[index];
    const placed = ({ nameRange, ...field }: ResolvedField): FieldSummary => ({
      ...field,
      nameSpan: nameRange && lines.span(nameRange),
    });
    const declared = { fields: fields.map(placed), staticFields: staticFields.map(placed) };
    return { ...outline, id, ...declared, ignoresOuter, lacksSupertype };
  });
}

function indexOf({ classes, methods }: ResolvedUnit, summary: FileSummary): FileIndex {
  const creations = summary.methods.flatMap(({ events }) =>
    events.flatMap((event) => (event.kind === "call" && !event.callee?.inLibrary && event.creates) || []),
  );
  return {
    classes: classes.map(({ id, name, ancestors, isAbstract }) => ({ id, name, ancestors, isAbstract })),
    lambdas: methods.flatMap((method, index) =>
      method.implements ? { index, method: method.implements.method, ancestors: method.implements.classIds } : [],
    ),
    creations,
    stores: storesIn(summary.methods),
  };
}
