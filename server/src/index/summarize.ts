/** Runs the stages from `flow/` to the summary over one file's methods. A failure stays inside its method. */
import { buildFlowGraph, type FileContext } from "../flow/lowering";
import { NO_SKETCH, type Sketched, sketchOf } from "../flow/sketch/sketch";
import type { Handle } from "../flow/sketch/terms";
import type { Model } from "../odds/model";
import { NO_NODES, solve } from "../odds/solve";
import { type EncodedRecord, joinRecords } from "./records";
import { directEffects } from "./effects";
import { Encoder } from "./encode";
import { storesIn } from "./stores";
import { type ClassSummary, declaredField, type FieldSummary, type FileIndex } from "./summary";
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

/** What is kept of one method of an open document, for as long as its text and the declarations stay the same. */
interface Summarized extends Pick<FileIndex, "creations" | "stores"> {
  record: EncodedRecord;
  handles: Handle[];
  error?: unknown;
  /** What its record rests on, beside its text. */
  setting: string;
}

export type SummaryMemory = WeakMap<ResolvedMethod, Summarized>;

/**
 * Without a model, the odds are the paper's. It gives nothing if a reused method's record no longer fits, since the places
 * in that method's resolved code are out of date.
 */
export function summarize(
  file: string,
  parsed: ParsedFile,
  resolved: ResolvedUnit,
  model: Model | undefined,
  memory?: SummaryMemory,
): { outline: FileOutline; summary: Uint8Array } | undefined {
  const { lines, hints } = parsed;
  const { methods, shapes } = resolved;
  const headings = methods.map((method) => headingOf(file, method, lines));
  const methodIndexes = new Map(methods.map((method, index) => [method, index]));
  const sketches = methods.map((method) => (method.isReused ? undefined : sketchOf(method, lines, methodIndexes)));
  const handles = methods.flatMap((method, index) => (sketches[index] ?? memory?.get(method))?.handles ?? []);
  const context = { lines, hints, methodIndexes, handles: handledFields(handles, shapes) };
  const handlesText = JSON.stringify(context.handles);
  const settingOf = (index: number): string => {
    const { name, kind, regions } = headings[index];
    // A method refers to its lambdas by their indexes.
    return `${name} ${regions[0].column} ${kind === "lambda" ? index : ""} ${handlesText}`;
  };
  if (methods.some((method, index) => method.isReused && memory?.get(method)?.setting !== settingOf(index)))
    return undefined;

  const encoder = new Encoder();
  const summarized = methods.map((source, index): Summarized => {
    if (source.isReused) return memory!.get(source)!;
    const own = summarizeMethod(source, headings[index], sketches[index]!, context, model, encoder);
    const result = { ...own, setting: memory ? settingOf(index) : "" };
    memory?.set(source, result);
    return result;
  });
  const problems = [
    ...parsed.problems.map(({ kind, message, ...range }): Problem => ({ file, ...lines.span(range), kind, message })),
    ...summarized.flatMap(({ error }, index) => (error ? methodProblem(headings[index], error) : [])),
  ].sort((a, b) => a.line - b.line || a.column - b.column);
  const classes = outlines(file, resolved, lines);
  const own = encoder.file(indexOf(resolved, summarized), {
    classes: classSummaries(classes, resolved, lines),
    shapes,
    handles,
  });
  const records = summarized.map(({ record }, index): [EncodedRecord, number] => [record, headings[index].line]);
  return { outline: { file, methods: headings, classes, problems }, summary: joinRecords([...records, [own, 0]]) };
}

function summarizeMethod(
  source: ResolvedMethod,
  heading: MethodHeading,
  { sketch, code, handles }: Sketched,
  context: FileContext,
  model: Model | undefined,
  encoder: Encoder,
): Omit<Summarized, "setting"> {
  const { classId, isPrivate, isStatic, name } = source;
  try {
    const graph = buildFlowGraph(source, context);
    const { events, returns, unknowns } = graph;
    const [effects, { nodes, loops }] = [directEffects(graph), solve({ name, graph }, model)];
    const method = { heading, classId, isPrivate, isStatic, events, returns, unknowns, effects, sketch, nodes, loops };
    const creations = events.flatMap(
      (event) => (event.kind === "call" && !event.callee?.inLibrary && event.creates) || [],
    );
    return { record: encoder.method(method, code, graph), handles, creations, stores: storesIn(method) };
  } catch (error) {
    const nothing = { events: [], returns: [], unknowns: [], effects: 0, sketch: NO_SKETCH.sketch, nodes: NO_NODES };
    const record = encoder.method(
      { heading, classId, isPrivate, isStatic, ...nothing, failed: true },
      NO_SKETCH.code,
      undefined,
    );
    return { record, handles, creations: [], stores: [], error };
  }
}

/** Those for a field of a class that the file declares or reaches into. */
function handledFields(handles: Handle[], shapes: ResolvedUnit["shapes"]): FileContext["handles"] {
  return handles.flatMap(({ holder, classId, name }) => {
    const field = declaredField((id) => shapes.get(id), classId, name);
    return field ? { holder, field } : [];
  });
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

function indexOf({ classes, methods }: ResolvedUnit, summarized: Summarized[]): FileIndex {
  const stores = new Map(summarized.flatMap((each) => each.stores).map((store) => [store.join(" "), store]));
  return {
    classes: classes.map(({ id, name, ancestors, isAbstract }) => ({ id, name, ancestors, isAbstract })),
    lambdas: methods.flatMap((method, index) =>
      method.implements ? { index, method: method.implements.method, ancestors: method.implements.classIds } : [],
    ),
    creations: summarized.flatMap(({ creations }) => creations),
    stores: [...stores.values()],
  };
}
