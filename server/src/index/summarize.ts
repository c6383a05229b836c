/** Runs the stages from `flow/` to the summary over one file's methods. A failure stays inside its method. */
import { type FlowEvent, isAccess, type Origin } from "../flow/graph";
import { buildFlowGraph } from "../flow/lowering";
import { NO_SKETCH, Sketcher } from "../flow/sketch/sketch";
import { directEffects } from "./effects";
import { innermostLoops } from "../odds/loops";
import type { Model } from "../odds/model";
import { withAgreement } from "../odds/agreement";
import type { MethodCode } from "../odds/features";
import { branchOdds } from "../odds/odds";
import { matters, reduce, toNodes } from "../odds/reduce";
import {
  type ClassSummary,
  fieldKey,
  type FileIndex,
  type FileSummary,
  type FlowNode,
  type MethodSummary,
} from "./summary";
import { LimitExceeded } from "../protocol/limits";
import type { ClassOutline, FileOutline, MethodHeading, Problem } from "../protocol/report";
import { align } from "../profile/align";
import { type Found, profileLookup } from "../profile/lookup";
import { addPrecedents } from "../profile/precedents";
import { matchInFile } from "../profile/profile-match";
import type { Profile } from "../profile/recording";
import type { ResolvedMethod, ResolvedUnit } from "../resolve/resolved";
import type { Lines } from "../syntax/lines";
import type { ParsedFile } from "../syntax/parse";

export interface Summarizing {
  /** Absent for the paper's model. */
  model: Model | undefined;
  profile: Profile | undefined;
  /** Sees each graph that a recording's counts were put into. */
  onMeasured?(method: MethodCode): void;
}

export function failure(error: unknown): Pick<Problem, "kind" | "message"> {
  if (error instanceof LimitExceeded) return { kind: "limit", message: error.message };
  return { kind: "internal", message: `Not analysed: OOPredictor failed here. ${String(error)}` };
}

export function methodProblem({ file, nameSpan, regions }: MethodHeading, error: unknown): Problem {
  const { line, column, length } = nameSpan ?? { ...regions[0], length: 0 };
  return { file, line, column, length, ...failure(error) };
}

export function summarize(
  file: string,
  parsed: ParsedFile,
  resolved: ResolvedUnit,
  options: Summarizing,
): { outline: FileOutline; summary: FileSummary; index: FileIndex } {
  const { lines, hints } = parsed;
  const problems = parsed.problems.map(({ kind, message, ...range }): Problem => ({
    file,
    ...lines.span(range),
    kind,
    message,
  }));
  const headings = resolved.methods.map((method) => headingOf(file, method, lines));
  const context = { lines, hints, methodIndexes: new Map(resolved.methods.map((method, index) => [method, index])) };
  const classes = outlines(file, resolved, lines);
  const sketcher = new Sketcher(lines, context.methodIndexes);
  const summary: FileSummary = {
    methods: [],
    classes: classSummaries(classes, resolved, lines),
    shapes: resolved.shapes,
    sketches: sketcher.file,
  };
  summary.methods = resolved.methods.map(({ classId, isPrivate, isStatic }, index) => {
    return {
      unit: summary,
      heading: headings[index],
      classId,
      isPrivate,
      isStatic,
      events: [],
      returns: [],
      unknowns: [],
      effects: 0,
      sketch: NO_SKETCH,
      nodes: EMPTY,
    };
  });
  const lookUp = options.profile && profileLookup(options.profile, headings);
  summary.methods.forEach((method, index) => {
    const source = resolved.methods[index];
    try {
      const code = { name: source.name, graph: buildFlowGraph(source, context) };
      const { events, returns, unknowns } = code.graph;
      Object.assign(method, {
        events,
        returns,
        unknowns,
        effects: directEffects(code.graph),
        sketch: sketcher.method(source),
        ...solve(code, options),
      });
      if (lookUp) method.profile = applyProfile(lookUp(method.heading), code, options);
    } catch (error) {
      problems.push(methodProblem(method.heading, error));
      method.failed = true;
    }
  });
  problems.sort((a, b) => a.line - b.line || a.column - b.column);
  const outline = { file, methods: headings, classes, problems };
  return { outline, summary, index: indexOf(resolved, summary) };
}

const EMPTY: FlowNode[] = [
  { events: [], next: [1], p: [1], visits: 1 },
  { events: [], next: [], p: [], visits: 1 },
];

function applyProfile({ count, recorded }: Found, code: MethodCode, options: Summarizing): MethodSummary["profile"] {
  const { profile } = options;
  if (profile?.kind !== "recording") return { status: count > 0 ? "sampled" : "unseen", count };
  if (!recorded)
    return {
      status: "unseen",
      count,
      nodes: addPrecedents(code.graph, profile) ? solve(code, options).nodes : undefined,
    };
  if (!align(code.graph, profile, recorded)) return { status: "edited", count };
  options.onMeasured?.(code);
  addPrecedents(code.graph, profile);
  return { status: "measured", count, nodes: solve(code, options).nodes };
}

function solve(code: MethodCode, { model }: Summarizing): Pick<MethodSummary, "nodes" | "loops"> {
  const { graph } = code;
  if (!graph.events.some(matters)) return { nodes: EMPTY };
  const nodes = toNodes(graph, branchOdds(code, model));
  const loops = innermostLoops(graph, nodes);
  return { loops, nodes: reduce(model ? withAgreement(graph, nodes) : nodes, nodes.length - 1) };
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
    const { id, fields, staticFields } = resolved.classes[index];
    const declared = fields.map(({ isExported, elements }, at) => ({ ...outline.fields[at], isExported, elements }));
    const statics = staticFields.map(({ name, nameRange }) => ({ name, nameSpan: lines.span(nameRange) }));
    return { ...outline, id, fields: declared, staticFields: statics };
  });
}

function createdBy(origin: Origin, events: FlowEvent[]): string | undefined {
  const event = typeof origin === "number" ? events[origin] : undefined;
  return event?.kind === "call" ? event.creates : undefined;
}

function indexOf({ classes, methods }: ResolvedUnit, summary: FileSummary): FileIndex {
  const creations: string[] = [];
  const stores = new Map<string, [string, string]>();
  for (const { events } of summary.methods) {
    for (const event of events) {
      if (!isAccess(event)) {
        if (event.creates && !event.callee?.inLibrary) creations.push(event.creates);
        continue;
      }
      for (const origin of (event.field.isReference && event.value) || []) {
        const store: [string, string] = [fieldKey(event.field), createdBy(origin, events) ?? ""];
        if (typeof origin !== "object" || !("constant" in origin)) stores.set(store.join(), store);
      }
    }
  }
  return {
    classes: classes.map(({ id, name, ancestors, isAbstract }) => ({ id, name, ancestors, isAbstract })),
    lambdas: methods.flatMap((method, index) =>
      method.implements ? { index, method: method.implements.method, ancestors: method.implements.classIds } : [],
    ),
    creations,
    stores: [...stores.values()],
    profile: matchInFile(summary.methods),
  };
}
