import { describe, expect, test } from "vitest";
import type { MethodReport, Problem, Report } from "../../server/src/protocol/report";
import { compare } from "../../server/tools/oracle/compare";
import type { CompiledMethod } from "../../server/tools/oracle/compiled";

const identity = { class: "A", name: "m", parameters: [], file: "A.java", line: 3, endLine: 5 };

/** `fields` has one letter for each field that is read. */
function emitted(fields: string, overrides: Partial<CompiledMethod> = {}): CompiledMethod {
  return { ...identity, straight: true, accesses: [...fields].map((field) => `get A.${field}`), ...overrides };
}

/** Each state is its fields and its successors. The last one is the exit. */
function chain(states: [string, ...number[]][], overrides: Partial<MethodReport> = {}): MethodReport {
  return {
    ...identity,
    kind: "method",
    states: states.map(([fields, ...next]) => ({
      accesses: [...fields].map((field) => ({ op: "get", class: "A", field, line: 4 })),
      next: next.map((to) => ({ to, p: 1 / next.length })),
    })),
    entry: 0,
    exit: states.length - 1,
    unresolved: 0,
    unknowns: [],
    ...overrides,
  } as MethodReport;
}

const sequence = (fields: string, overrides?: Partial<MethodReport>): MethodReport =>
  chain([[fields, 1], [""]], overrides);
const reportOf = (methods: MethodReport[], problems: Problem[] = []): Report => ({ methods, problems }) as Report;

function verdicts(compiled: CompiledMethod[], methods: MethodReport[], problems?: Problem[]): string[] {
  return compare(compiled, reportOf(methods, problems)).disagreements.map(({ verdict, kind }) => `${verdict}: ${kind}`);
}

describe("sets", () => {
  test("only methods with an access on either side are scored", () => {
    const compiled = [emitted("a"), emitted("", { name: "idle" })];
    const report = reportOf([sequence("a"), sequence("", { name: "abstract" })]);
    expect(compare(compiled, report)).toEqual({ scored: 1, ordered: 1, disagreements: [] });
  });

  test("a difference lists what is missing and what is extra", () => {
    const [found] = compare([emitted("ab")], reportOf([sequence("ac")])).disagreements;
    expect(found).toMatchObject({ kind: "set", missing: ["get A.b"], extra: ["get A.c (line 4)"] });
  });

  test("a method that one side lacks, or that is reported twice, disagrees", () => {
    expect(verdicts([emitted("a")], [])).toEqual(["wrong: not reported"]);
    expect(verdicts([], [sequence("a")])).toEqual(["wrong: not compiled"]);
    expect(verdicts([emitted("a")], [sequence("a"), sequence("a")])).toEqual(["wrong: reported twice"]);
  });
});

describe("order", () => {
  test("counts only where the bytecode is straight", () => {
    expect(verdicts([emitted("ab")], [sequence("ba")])).toEqual(["wrong: order"]);
    expect(verdicts([emitted("ab", { straight: false })], [sequence("ba")])).toEqual([]);
  });

  test("includes repeats", () => {
    expect(verdicts([emitted("aa")], [sequence("a")])).toEqual(["wrong: order"]);
    expect(verdicts([emitted("a")], [sequence("aa")])).toEqual(["wrong: order"]);
  });

  test("must hold on every walk", () => {
    expect(verdicts([emitted("ab")], [chain([["a", 1, 2], ["", 2], ["b", 3], [""]])])).toEqual([]);
    expect(verdicts([emitted("ab")], [chain([["a", 1, 2], ["b", 2], [""]])])).toEqual(["wrong: order"]);
    expect(verdicts([emitted("a")], [chain([["a", 0, 1], [""]])])).toEqual(["wrong: order"]);
  });
});

describe("verdicts", () => {
  const problemAt = (line: number): Problem => ({
    file: "A.java",
    line,
    column: 1,
    length: 1,
    kind: "limit",
    message: "",
  });

  test("an admitted gap is unresolved, unless something is invented", () => {
    expect(verdicts([emitted("ab")], [sequence("a", { unresolved: 1 })])).toEqual(["unresolved: set"]);
    expect(verdicts([emitted("ab")], [sequence("ac", { unresolved: 1 })])).toEqual(["wrong: set"]);
  });

  test("a problem excuses only the method that it is in, or a file with no results", () => {
    expect(verdicts([emitted("ab")], [sequence("a")], [problemAt(4)])).toEqual(["unresolved: set"]);
    expect(verdicts([emitted("ab")], [sequence("a")], [problemAt(9)])).toEqual(["wrong: set"]);
    expect(verdicts([emitted("ab")], [], [problemAt(1)])).toEqual(["unresolved: not reported"]);
  });
});

describe("pairing", () => {
  test("overloads go by their parameters", () => {
    const compiled = [emitted("a", { parameters: ["int"] }), emitted("b")];
    expect(verdicts(compiled, [sequence("b"), sequence("a", { parameters: ["int"] })])).toEqual([]);
  });

  test("lambdas go by their arrow, not their number", () => {
    const lambda = (field: string, name: string, column: number): MethodReport =>
      sequence(field, { kind: "lambda", name, nameSpan: { line: 4, column, length: 2 } });
    const compiled = [
      emitted("a", { name: "lambda$m$1", arrow: { line: 4, column: 10 } }),
      emitted("b", { name: "lambda$m$0", arrow: { line: 4, column: 20 } }),
    ];
    expect(verdicts(compiled, [lambda("a", "lambda$m$0", 10), lambda("b", "lambda$m$1", 20)])).toEqual([]);
  });

  test("an anonymous class's constructor goes by the class's number alone", () => {
    const compiled = [emitted("a", { class: "A$1", name: "<init>", parameters: ["int"] })];
    expect(verdicts(compiled, [sequence("a", { class: "A$1", name: "<init>" })])).toEqual([]);
    expect(verdicts(compiled, [sequence("a", { class: "A$2", name: "<init>" })])).toHaveLength(2);
  });
});
