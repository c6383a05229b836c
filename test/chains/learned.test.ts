import { describe, expect, test } from "vitest";
import { LearnedOdds } from "../../server/src/odds/learned";
import { analyzeSources } from "../../server/tools/support/analyze";
import { METHOD_FACETS, methodNamed } from "./describe";

const inClass = (members: string) => `class T { Object a, b, c, d; boolean on; ${members} }`;
const analyzeMethod = (members: string) => methodNamed(analyzeSources(inClass(members)), "m");

/** The chance of going from the state that ends with one access to the state that starts with another. */
function chance(members: string, from: string, to: string) {
  const { states } = analyzeMethod(members);
  const { next, accesses } = states.find(({ accesses }) => accesses.some(({ field }) => field === from))!;
  if (accesses.at(-1).field !== from) return Number(accesses.at(-1).field === to);
  return next.filter((edge) => states[edge.to].accesses[0]?.field === to).reduce((sum, { p }) => sum + p, 0);
}

describe("the trees", () => {
  const odds = new LearnedOdds({
    features: [
      ["loop", "depth"],
      ["left name", "size"],
    ],
    trees: [
      [0, 1.5, 0, -1, 1],
      [1, 0.5, 0, 0, Math.log(3)],
    ],
  });

  test("add their leaves up to a logit", () => {
    expect(odds.judge(() => {}).p).toBeCloseTo(1 / (1 + Math.E), 12);
    expect(odds.judge((add) => (add("loop", "depth", 2), add("left name", "size"))).p).toBeCloseTo(
      (3 * Math.E) / (1 + 3 * Math.E),
      12,
    );
  });

  test("give as the reason what pulled hardest towards the result", () => {
    expect(odds.judge((add) => add("loop", "depth", 2)).reason).toBe("as loops usually go");
    expect(odds.judge((add) => add("left name", "size")).reason).toBe("going by the names in it");
  });
});

describe("the shipped model", () => {
  test.each([
    ["lazy initialisation is rare", "Object m() { if (a == null) a = new Object(); return a; }", false],
    [
      "growing is rare",
      "int size; Object[] all; void grow() { all = null; } void m() { if (size == all.length) grow(); b = null; }",
      false,
    ],
    ["a counted loop goes on", "void m(Object[] all) { for (int i = 0; i < all.length; i++) a = all[i]; }", true],
  ])("%s", (_, members, isLikely) => {
    const [{ p, reason }] = analyzeMethod(members).conditions;
    expect(p > 0.5).toBe(isLikely);
    expect(reason).toMatch(/^(as|going by) /);
  });
});

describe("repeated tests", () => {
  const twice = (first: string, between: string, second: string) =>
    `void set() { on = false; } void m(boolean p, Object q) { if (${first}) a = null; ${between} if (${second}) b = null; else c = null; }`;

  test.each([
    ["p", "", "p", 1],
    ["p", "", "!p", 0],
    ["q == null", "", "q != null", 0],
    ["on", "", "on", 1],
    ["p", "Math.abs(1);", "p", 1],
  ])("%s, %s %s agree", (first, between, second, expected) => {
    expect(chance(twice(first, between, second), "a", "b")).toBeCloseTo(expected, 9);
  });

  test.each([
    ["p", "p = !p;"],
    ["on", "on = !on;"],
    ["on", "set();"],
  ])("%s is free again after %s", (condition, between) => {
    expect(chance(twice(condition, between, condition), "a", "b")).toBeLessThan(0.99);
  });

  test("the paper's model keeps them apart", () => {
    const method = methodNamed(analyzeSources(inClass(twice("p", "", "p")), { model: "paper" }), "m");
    expect(METHOD_FACETS.chain(method)).toContain("a= → b= 0.5 | c= 0.5");
  });
});

test("a field that a helper in a loop reads is hotter than one that two plain methods read", () => {
  const { classes } = analyzeSources(`class T { Object inner, plain;
    private Object helper() { return inner; }
    void loop(int n) { for (int i = 0; i < n; i++) helper(); } // oopredict: trips 100
    Object one() { return plain; }
    Object two() { return plain; } }`);
  const [inner, plain] = classes[0].fields;
  expect(inner.hotness).toBeGreaterThan(plain.hotness);
});
