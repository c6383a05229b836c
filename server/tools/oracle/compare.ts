/** Judges a report by what javac emitted. */
import { elementClass } from "../../src/profile/recording";
import { isRecorded } from "../../src/verify/steps";
import type { State, Access, MethodReport, Position, Problem, Report } from "../../src/protocol/report";
import type { CompiledMethod } from "./compiled";

export interface Disagreement {
  /** `unresolved`: the report admits a gap there, and claims no access that javac lacks. */
  verdict: "unresolved" | "wrong";
  kind: "not reported" | "not compiled" | "reported twice" | "set" | "order";
  method: string;
  file: string;
  line: number;
  missing: string[];
  /** With their lines. */
  extra: string[];
  orders?: { javac: string[]; ours: string[] };
  /** The unknown names and problems that the report gives for the method. */
  admitted: string[];
}

export interface Comparison {
  /** Methods that have an access on either side. */
  scored: number;
  /** Those of them whose order was checked as well as their set. */
  ordered: number;
  disagreements: Disagreement[];
}

/** At least one side is there. */
interface Pair {
  compiled?: CompiledMethod;
  reported: MethodReport[];
}

const ANONYMOUS_CLASS = /\$\d+$/;

/** javac's lambda numbers are an accident of its passes, so a lambda goes by where its arrow is. */
function identity(method: CompiledMethod | MethodReport, arrow: Position | undefined): string {
  if (arrow) return `${method.class} lambda at ${arrow.line}:${arrow.column}`;
  // An anonymous class has one constructor, and the source doesn't declare its parameters.
  if (method.name === "<init>" && ANONYMOUS_CLASS.test(method.class)) return `${method.class}.<init>`;
  return `${method.class}.${method.name}(${method.parameters.join(", ")})`;
}

function pairUp(compiled: CompiledMethod[], reported: MethodReport[]): Map<string, Pair> {
  const pairs = new Map<string, Pair>();
  for (const method of compiled) pairs.set(identity(method, method.arrow), { compiled: method, reported: [] });
  for (const method of reported) {
    const key = identity(method, method.kind === "lambda" ? method.nameSpan : undefined);
    const pair = pairs.get(key) ?? { reported: [] };
    pair.reported.push(method);
    pairs.set(key, pair);
  }
  return pairs;
}

function nameOf({ op, kind, class: owner, field }: Access): string {
  if (kind === "element") return `${op} element ${elementClass(owner)}`;
  return `${op} ${kind ? "static " : ""}${owner}.${field}`;
}

/** In bytecode, the others are calls. */
const accessesIn = ({ accesses }: State): Access[] => accesses.filter(isRecorded);
const accessesOf = (method: MethodReport): Access[] => method.states.flatMap(accessesIn);

/** The accesses of some walk through the chain that is not `expected`, if there is such a walk. */
function deviatingWalk(method: MethodReport, expected: string[]): string[] | undefined {
  const visited = new Set<string>();
  const pending = [{ state: method.entry, before: [] as string[] }];
  let ended = false;
  for (const { state, before } of pending) {
    const { next } = method.states[state];
    const walk = [...before, ...accessesIn(method.states[state]).map(nameOf)];
    const visit = `${state} ${walk.join()}`;
    if (visited.has(visit)) continue;
    visited.add(visit);
    if (walk.some((access, index) => access !== expected[index])) return continued(method, state, walk);
    if (state === method.exit || next.length === 0) {
      if (walk.length < expected.length) return walk;
      ended = true;
    }
    if (state !== method.exit) pending.push(...next.map(({ to }) => ({ state: to, before: walk })));
  }
  return ended ? undefined : ["(never ends)"];
}

/** Finishes a walk, so that the details show a whole order. */
function continued(method: MethodReport, from: number, walk: string[]): string[] {
  const passed = new Set([from]);
  const onward = (state: number): number | undefined => method.states[state].next.find(({ to }) => !passed.has(to))?.to;
  for (let state = onward(from); state !== undefined; state = onward(state)) {
    passed.add(state);
    walk.push(...accessesIn(method.states[state]).map(nameOf));
  }
  return walk;
}

function admissions(place: CompiledMethod | MethodReport, report: Report): string[] {
  const within = ({ line }: Problem): boolean => line >= place.line && line <= place.endLine;
  const fileIsLost = (): boolean => !report.methods.some(({ file }) => file === place.file);
  const problems = report.problems
    .filter((problem) => problem.file === place.file && problem.kind !== "hint" && (within(problem) || fileIsLost()))
    .map((problem) => `${problem.kind} problem (line ${problem.line}): ${problem.message}`);
  const unknowns = "unknowns" in place ? place.unknowns : [];
  return [...unknowns.map(({ name, line, reason }) => `${name} (line ${line}): ${reason}`), ...problems];
}

function judge(method: string, { compiled, reported }: Pair, report: Report): Disagreement | undefined {
  const ours = reported.at(0);
  const emitted = new Set(compiled?.accesses);
  const claimed = new Map(reported.flatMap(accessesOf).map((access) => [nameOf(access), access.line]));
  const missing = [...emitted].filter((access) => !claimed.has(access));
  const extra = [...claimed].filter(([name]) => !emitted.has(name)).map(([name, line]) => `${name} (line ${line})`);

  const disagreement = (kind: Disagreement["kind"], orders?: Disagreement["orders"]): Disagreement => {
    const place = ours ?? compiled!;
    const admitted = admissions(place, report);
    const admitsGap = admitted.length > 0 || (ours?.unresolved ?? 0) > 0;
    const verdict = admitsGap && extra.length === 0 && reported.length <= 1 ? "unresolved" : "wrong";
    return { verdict, kind, method, file: place.file, line: place.line, missing, extra, orders, admitted };
  };
  if (!ours) return disagreement("not reported");
  if (!compiled) return disagreement("not compiled");
  if (reported.length > 1) return disagreement("reported twice");
  if (missing.length + extra.length > 0) return disagreement("set");
  const walk = compiled.straight ? deviatingWalk(ours, compiled.accesses) : undefined;
  return walk && disagreement("order", { javac: compiled.accesses, ours: walk });
}

export function compare(compiled: CompiledMethod[], report: Report): Comparison {
  const scored = [...pairUp(compiled, report.methods)].filter(
    ([, pair]) => pair.compiled?.accesses.length || pair.reported.some((method) => accessesOf(method).length > 0),
  );
  const disagreements = scored.flatMap(([method, pair]) => judge(method, pair, report) ?? []);
  disagreements.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
  return { scored: scored.length, ordered: scored.filter(([, pair]) => pair.compiled?.straight).length, disagreements };
}
