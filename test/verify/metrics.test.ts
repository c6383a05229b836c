import { describe, expect, test } from "vitest";
import { verdict } from "../../server/src/cli/verify/tables";
import { scoreClasses } from "../../server/src/verify/score-classes";
import { scorePredictions } from "../../server/src/verify/verification";
import { accessEvents, chain, field, recordedMethod, recording, sourceClass, sourceMethod, trace } from "./builders";

function score(recorded, own, { withCalls = own, minCalls = undefined } = {}) {
  return scorePredictions(
    recording({ methods: recorded }),
    { fields: "references", own, withCalls, classes: [] },
    minCalls,
  );
}

const readsA = chain({ 1: 1 }, ["a", { exit: 1 }]);
const mayReadA = chain({ 1: 0.8, exit: 0.2 }, ["a", { exit: 1 }]);
const ran = (name, traces, changes = {}) => recordedMethod(name, { events: accessEvents("a"), traces, ...changes });

describe("which methods count", () => {
  test("own figures need a choice, and with-calls figures an access", () => {
    const { summary } = score(
      [
        ran("getter", [trace("a")]),
        ran("idle", [trace("")]),
        ran("caller", [trace("b c d", "return", "")], { events: [] }),
        ran("empty", [trace("")], { events: [] }),
      ],
      [sourceMethod("getter", readsA), sourceMethod("idle", mayReadA), sourceMethod("caller"), sourceMethod("empty")],
    );
    expect(summary.own).toEqual({ methods: 1, matchRate: null, terminationRate: 1, nextAccessAccuracy: 0 });
    expect(summary).toMatchObject({ methods: 3, matchRate: 0.5, terminationRate: 1 });
    expect(summary.nextAccessAccuracy).toBeCloseTo((1 + 0 + 1 / 4) / 3);
    expect(summary.accessing).toMatchObject({ methods: 2, nextAccessAccuracy: (1 + 1 / 4) / 2 });
  });

  test("own traces go with the own chain, and whole traces with the deep one", () => {
    const withCalls = [sourceMethod("m", chain({ 1: 1 }, ["a b", { exit: 1 }]))];
    const recorded = [ran("m", [trace("a b", "return", "a"), trace("")])];
    const [method] = score(recorded, [sourceMethod("m", mayReadA)], { withCalls }).methods;
    expect(method.own).toMatchObject({ nextAccessAccuracy: 2 / 3, terminationRate: 1 });
    expect(method.withCalls).toMatchObject({ nextAccessAccuracy: 3 / 4, terminationRate: 0.5, matchRate: 1 });
  });

  test("a method must run ten times, unless none did", () => {
    const sources = [sourceMethod("rare", readsA), sourceMethod("common", readsA)];
    const [rare, common] = [ran("rare", [trace("a")], { calls: 9 }), ran("common", [trace("a")])];
    expect(score([rare, common], sources)).toMatchObject({ minCalls: 10, methods: [{ name: "common" }] });
    expect(score([rare], sources)).toMatchObject({ minCalls: 1, methods: [{ name: "rare" }] });
    expect(score([rare], sources, { minCalls: 10 }).methods).toEqual([]);
  });

  test("a method with other accesses than those that ran is counted and left out", () => {
    const { coverage, methods } = score(
      ["edited", "unknown", "inner", "gone"].map((name) => ran(name, [trace("a")])),
      [
        sourceMethod("edited", chain({ 1: 1 }, ["a=", { exit: 1 }])),
        sourceMethod("unknown", { unresolved: 1 }),
        sourceMethod("inner", chain({ 1: 1 }, ["this$0 a", { exit: 1 }])),
      ],
    );
    expect(coverage).toEqual({ ran: 4, matched: 3, edited: 1, unresolved: 1 });
    expect(methods.map(({ name }) => name)).toEqual(["inner"]);
  });

  test("only those that called an edited method lose their score with calls", () => {
    const calling = (name) => [{ line: 1, kind: "call", class: "T", name, count: 10 }];
    const recorded = [
      ran("edited", [trace("a")]),
      ran("unchanged", [trace("a")]),
      ...[
        ["caller", "edited"],
        ["outer", "caller"],
        ["bystander", "unchanged"],
      ].map(([name, callee]) => ran(name, [trace("a", "return", "")], { events: calling(callee) })),
    ];
    const own = recorded.map(({ name }) => sourceMethod(name, name === "unchanged" ? readsA : {}));
    const { methods, callersOfEdited } = score(recorded, own, { withCalls: [...own] });
    expect(methods.map(({ name }) => name)).toEqual(["unchanged", "bystander"]);
    expect(callersOfEdited.map(({ name }) => name)).toEqual(["caller", "outer"]);
  });

  test("a list of the worst that is cut says so", () => {
    const verdictFor = (count) => {
      const names = Array.from({ length: count }, (_, index) => `m${index}`);
      const recorded = names.map((name) => ran(name, [trace("b b b")]));
      return verdict(
        score(
          recorded,
          names.map((name) => sourceMethod(name, readsA)),
        ),
      );
    };
    expect(verdictFor(20)).toMatch(/Under 70%: 20 of 20 methods\.$/);
    expect(verdictFor(23)).toMatch(/Under 70%: 23 of 23 methods\. These 20 cost the most wrong guesses\.$/);
  });

  test("what a method reads through an accessor of javac 8 is its own", () => {
    const call = { line: 1, kind: "call", class: "T", name: "access$000", count: 10 };
    const recorded = [ran("m", [trace("a")], { events: [call] }), ran("access$000", [], { generated: true })];
    expect(score(recorded, [sourceMethod("m", readsA)]).coverage).toMatchObject({ ran: 1, matched: 1, edited: 0 });
  });

  test("with nothing to score, figures are null", () => {
    const { summary } = score([], []);
    expect(summary).toMatchObject({ matchRate: null, warningAuc: null, affinityCosine: null, calibrationError: null });
    expect(JSON.parse(JSON.stringify(summary))).toEqual(summary);
  });
});

describe("four methods that score 1, 2/3, 1/2 and 1/4", () => {
  const rows = [
    { name: "m1", steps: "a", predictability: 1, hard: false, codeSize: 10, calls: 10 },
    { name: "m2", steps: "a b", predictability: 1, hard: false, codeSize: 30, calls: 1000 },
    { name: "m3", steps: "a b b", predictability: 0.3, hard: true, codeSize: 20, calls: 10 },
    { name: "m4", steps: "b b b", predictability: 0.35, hard: true, codeSize: 40, calls: 10 },
  ];
  // The last never reads a, so its chain has to allow that for the exit to count.
  const skipsA = chain({ 1: 0.2, exit: 0.8 }, ["a", { exit: 1 }]);
  const { summary, worst } = score(
    rows.map(({ name, steps, codeSize, calls }) => ran(name, [trace(steps)], { codeSize, calls })),
    rows.map(({ name, predictability, hard }) =>
      sourceMethod(name, { ...(name === "m4" ? skipsA : readsA), predictability, hard }),
    ),
  );

  test("warnings", () => {
    expect(summary.warningAuc).toBeCloseTo((0.5 + 1 + 1) / 3);
    expect(summary).toMatchObject({ warnedShare: 0.5, warningPrecision: 1 });
  });

  test("calibration", () => {
    expect(summary.calibration).toEqual([
      { from: 0.3, to: 0.4, methods: 2, predictability: expect.closeTo(0.325), nextAccessAccuracy: 0.375 },
      { from: 0.9, to: 1, methods: 2, predictability: 1, nextAccessAccuracy: expect.closeTo(5 / 6) },
    ]);
    expect(summary.calibrationError).toBeCloseTo((0.05 + 1 / 6) / 2, 6);
  });

  test("correlations", () => {
    // Match ranks 4 3 2 1 against size ranks 1 3 2 4: 1 - 6 × 18 / 60. Termination and accesses never vary.
    expect(summary.correlations).toEqual({
      matchSize: expect.closeTo(-0.8),
      matchTermination: null,
      matchAccesses: null,
      terminationAccesses: null,
      terminationSize: null,
    });
  });

  test("the worst are those with the most wrong guesses in the run: 1000, 30 and 20", () => {
    expect(worst.map(({ name }) => name)).toEqual(["m2", "m4", "m3"]);
  });
});

describe("classes", () => {
  const measured = (reads, affinity = []) =>
    recording({ fields: reads.map((count, index) => field("abcde"[index], { reads: count })), affinity });
  const even = { a: 1, b: 1, c: 1, d: 1 };
  const pairs = [
    { a: 0, b: 1, count: 3 },
    { a: 3, b: 2, count: 4 },
  ];

  test("affinity compares every pair of accessed fields", () => {
    const [result] = scoreClasses(measured([1, 1, 1, 1, 0], pairs), [
      sourceClass({ ...even, e: 1 }, { ab: 2, ac: 1, cd: 2, ae: 50 }),
    ]);
    expect(result.affinityCosine).toBeCloseTo((2 * 3 + 2 * 4) / (3 * 5), 6);
    // Ranks less their mean, for ab, ac, cd and three empty pairs: 2 0.5 2 -1.5 against 1.5 -1 2.5 -1.
    expect(result.affinitySpearman).toBeCloseTo(12 / Math.sqrt(15 * 12.5), 6);
  });

  test("no prediction scores 0, and three fields are too few", () => {
    expect(scoreClasses(measured([1, 1, 1, 1], pairs), [sourceClass(even)])[0].affinityCosine).toBe(0);
    expect(scoreClasses(measured([1, 1, 1, 0], pairs), [sourceClass(even)])[0].affinityCosine).toBeNull();
  });

  test.each([
    ["within 10% of the real one", [90, 100, 5, 0], { a: 2, b: 1, c: 1, d: 1 }, 1],
    ["further off", [89, 100, 5, 0], { a: 2, b: 1, c: 1, d: 1 }, 0],
    ["tied with a wrong one", [100, 50, 5, 0], { a: 2, b: 2, c: 1, d: 1 }, 0.5],
    ["never accessed", [100, 50, 5, 0], { a: 2, b: 1, c: 1, d: 3 }, 0],
    ["one of only two", [100, 50, 0, 0], { a: 2, b: 1, c: 1, d: 1 }, null],
  ])("the predicted hottest field is %s", (_, reads, hotness, expected) => {
    expect(scoreClasses(measured(reads), [sourceClass(hotness)])[0].hottestField).toBe(expected);
  });
});
