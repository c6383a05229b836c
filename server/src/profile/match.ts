/** Finds, for methods of the sources, the methods of a recording that they were compiled to. */
import { group } from "d3-array";
import type { MethodSummary } from "../index/summary";
import type { MethodHeading, MethodReport } from "../protocol/report";
import { matchLambdas } from "./match-lambdas";
import type { RecordedMethod } from "./recording";

export type SourceMethod = Pick<MethodReport, "class" | "name" | "parameters" | "kind" | "line" | "endLine">;
/** The names of methods that it is known to call. */
export type CallsOf<M> = (method: M) => string[];

const ANONYMOUS_CLASS = /\$\d+$/;
const LOCAL_CLASS = /\$\d+[^$\d][^$]*$/;

/** A worker matches file after file against one recording. */
const indexes = new WeakMap<RecordedMethod[], Map<string, RecordedMethod[]>>();

function indexByClass(recorded: RecordedMethod[]): Map<string, RecordedMethod[]> {
  let index = indexes.get(recorded);
  if (!index) {
    const written = recorded.filter(({ generated }) => !generated);
    indexes.set(recorded, (index = group(written, (method) => method.class)));
  }
  return index;
}

/** `methods` must hold all the methods of each class that it mentions. Those with no counterpart are left out. */
export function matchMethods<M extends SourceMethod>(
  recorded: RecordedMethod[],
  methods: M[],
  callsOf: CallsOf<M> = () => [],
): Map<M, RecordedMethod> {
  const index = indexByClass(recorded);
  const matches = new Map<M, RecordedMethod>();
  for (const [className, members] of group(methods, (method) => method.class)) {
    const compiled = index.get(className);
    if (!compiled) continue;
    const constructors = members.filter(({ name }) => name === "<init>");
    const lambdas = members.filter(({ kind }) => kind === "lambda");
    const others = members.filter(({ name, kind }) => name !== "<init>" && kind !== "lambda");
    const pairs = [
      ...matchSignatures(compiled, others),
      ...matchConstructors(className, compiled, constructors),
      ...matchLambdas(compiled, lambdas, callsOf),
    ];
    for (const [method, counterpart] of pairs) matches.set(method, counterpart);
  }
  return matches;
}

export function matchSummaries(
  recorded: RecordedMethod[],
  methods: MethodSummary[],
): Map<MethodHeading, RecordedMethod> {
  const byHeading = new Map(methods.map(({ heading, events }) => [heading, events]));
  const callsOf: CallsOf<MethodHeading> = (heading) =>
    byHeading.get(heading)!.flatMap((event) => (event.kind === "call" ? event.name : []));
  return matchMethods(recorded, [...byHeading.keys()], callsOf);
}

/** `before` and `after` are how many parameters the compiler added at each end. */
function matchSignatures<M extends SourceMethod>(
  compiled: RecordedMethod[],
  methods: M[],
  before = 0,
  after = 0,
): [M, RecordedMethod][] {
  const bySignature = new Map<string, RecordedMethod>();
  for (const method of compiled) {
    const { name, parameters } = method;
    if (parameters.length < before + after) continue;
    bySignature.set(`${name} ${parameters.slice(before, parameters.length - after).join()}`, method);
  }
  return methods.flatMap((method): [M, RecordedMethod][] => {
    const counterpart = bySignature.get(`${method.name} ${method.parameters.join()}`);
    return counterpart ? [[method, counterpart]] : [];
  });
}

/** javac adds the same parameters to all of a class's constructors, so the addition that explains most is the one. */
function matchConstructors<M extends SourceMethod>(
  className: string,
  members: RecordedMethod[],
  constructors: M[],
): [M, RecordedMethod][] {
  const compiled = members.filter(({ name }) => name === "<init>");
  if (compiled.length === 0 || constructors.length === 0) return [];
  if (ANONYMOUS_CLASS.test(className) && compiled.length === 1) return [[constructors[0], compiled[0]]];

  const leading = [0];
  if (compiled.every(({ parameters: [outer] }) => className.startsWith(`${outer}$`))) leading.unshift(1);
  if (compiled.every(({ parameters: [name, ordinal] }) => name === "java.lang.String" && ordinal === "int")) {
    leading.push(2);
  }
  const mostCaptured = LOCAL_CLASS.test(className) ? Math.min(...compiled.map((each) => each.parameters.length)) : 0;
  let best: [M, RecordedMethod][] = [];
  for (const before of leading) {
    for (let after = 0; after <= mostCaptured; after++) {
      const pairs = matchSignatures(compiled, constructors, before, after);
      if (pairs.length > best.length) best = pairs;
    }
  }
  return best;
}
