/** What the rest of a file says of a tested value: what is stored in a field, returned by a method or passed to it. */
import { type Callee, type FlowGraph, isAccess, type Origin } from "../../flow/graph";
import type { FeatureSink } from "./features";

export interface MethodCode {
  classId: string;
  name: string;
  arity: number;
  graph: FlowGraph;
}

/** For each field, result or parameter: how often each thing is done with it. */
export type Facts = Map<string, Map<string, number>>;

function sortOf(origin: Origin, { events }: FlowGraph): string {
  if (typeof origin === "string") return origin;
  if (typeof origin === "number") {
    const event = events[origin];
    return isAccess(event) ? "field" : event.creates ? "new" : "call";
  }
  if (!("constant" in origin)) return "parameter" in origin ? "parameter" : "new";
  const { constant } = origin;
  return typeof constant !== "number"
    ? String(constant)
    : constant === 0
      ? "zero"
      : constant < 0
        ? "negative"
        : "positive";
}

const methodKey = (classId: string, name: string, arity: number): string => `${classId} ${name} ${arity}`;
const calleeKey = ({ classId, name, parameters }: Callee): string => methodKey(classId, name, parameters.length);

/** What a value is an instance of: a field, a method's result or a parameter. */
function subjectOf(origin: Origin, { classId, name, arity, graph }: MethodCode): string | undefined {
  if (typeof origin === "object")
    return "parameter" in origin ? `${methodKey(classId, name, arity)} ${origin.parameter}` : undefined;
  const event = typeof origin === "number" ? graph.events[origin] : undefined;
  if (!event) return undefined;
  return isAccess(event) ? `${event.field.classId} ${event.field.name}` : event.callee && calleeKey(event.callee);
}

export function gatherFacts(methods: MethodCode[]): Facts {
  const facts: Facts = new Map();
  const note = (subject: string | undefined, fact: string): void => {
    if (subject === undefined) return;
    const counts = facts.get(subject) ?? new Map<string, number>();
    facts.set(subject, counts.set(fact, (counts.get(fact) ?? 0) + 1));
  };
  // Only what is tested somewhere needs facts.
  for (const method of methods) {
    for (const { test } of method.graph.blocks)
      for (const origin of test?.origins ?? []) note(subjectOf(origin, method), "tests");
  }
  for (const method of facts.size > 0 ? methods : []) {
    const { graph, classId, name, arity } = method;
    const noteValues = (subject: string, verb: string, origins: Origin[]): void => {
      if (facts.has(subject)) for (const origin of origins) note(subject, `${verb} ${sortOf(origin, graph)}`);
    };
    const isSetter = graph.events.length === 1 || /^(set|with|enable|disable)/.test(name);
    noteValues(methodKey(classId, name, arity), "returns", graph.returns);
    graph.events.forEach((event, index) => {
      if (isAccess(event)) {
        const subject = subjectOf(index, method)!;
        if (!facts.has(subject)) return;
        note(subject, event.kind === "get" ? "reads" : name === "<init>" ? "starts" : "writes");
        if (event.field.isFinal) facts.get(subject)!.set("final", 1);
        noteValues(subject, name === "<init>" ? "starts" : isSetter ? "is set" : "becomes", event.value ?? []);
      } else if (event.callee) {
        const key = calleeKey(event.callee);
        if (facts.has(key) && event.callee.inLibrary) facts.get(key)!.set("library", 1);
        event.args.forEach((origins, at) => noteValues(`${key} ${at}`, "is given", origins));
      }
    });
  }
  return facts;
}

export function describeValue(facts: Facts, method: MethodCode, origins: Origin[], add: FeatureSink): void {
  add("value", "origins", origins.length);
  for (const origin of origins) {
    add("value", sortOf(origin, method.graph));
    const counts = facts.get(subjectOf(origin, method) ?? "");
    for (const [fact, count] of counts ?? []) add("value", fact, count);
    if (counts?.has("reads")) add("value", "tested share", counts.get("tests")! / counts.get("reads")!);
  }
}
