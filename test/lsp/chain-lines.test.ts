import { expect, test } from "vitest";
import { chainLines } from "../../server/src/present/chain-lines";
import { accessLabel, shortClassName } from "../../server/src/present/notation";
import { shortened } from "../../server/src/present/shorten";
import { choiceOf, loopOf, stepsText } from "../../server/src/present/steps";

const steps = (from, to) => Array.from({ length: to - from }, (_, index) => `Node.field${from + index}`);
const path = (p, ...steps) => ({ p, steps, text: stepsText(steps) });
const either = (...labels) => choiceOf(labels.map((label) => [label]));
const short = (...steps) => stepsText(shortened(steps));

test("a long chain keeps its ends, with one cut", () => {
  const text = short(...steps(0, 24));
  expect(text).toMatch(/^Node.field0 → [^…]*…[^…]*Node.field23$/);
  expect(text.length).toBeLessThanOrEqual(107);
});

test("a long loop is cut inside its brackets", () => {
  expect(short("A.first", loopOf(steps(0, 16), 2.5), "A.end")).toMatch(/^A.first → \([^…()]+…[^…()]+\)×2.5 → A.end$/);
});

test("brackets go two deep, and a loop that runs less than once is an option", () => {
  expect(short(loopOf(["A.a", loopOf([either("A.b", "A.c")], 3)], 2))).toBe("(A.a → (A.b → …)×3)×2");
  expect(short(loopOf(["A.a"], 0.4))).toBe("[A.a]");
  expect(short(loopOf([either("A.a", "A.b")], 0.4))).toBe("[A.a | A.b | -]");
});

test("a hover wraps a chain under its start, and says what is left", () => {
  expect(chainLines([path(0.7, ...steps(0, 5))])).toEqual([
    " 70%  Node.field0 → Node.field1 → Node.field2 → Node.field3",
    "      → Node.field4",
    " 30%  // other paths",
  ]);
});

test("a measured chain has the odds of the predicted one with the same steps beside it", () => {
  const measured = [path(0.9, loopOf([either("A.a", "A.b")], 9)), path(0.1, "A.c")];
  expect(chainLines(measured, [path(0.4, loopOf([either("A.b", "A.a")], 2.5))])).toEqual([
    " 90% (40%)   ([A.a | A.b])×9",
    " 10% (–)     A.c",
  ]);
});

test("a class is named by its own name, whatever dollars that holds", () => {
  const names = ["a.Outer$Inner", "a.Outer$1", "a.Outer$1Local", "a.Kö$ten", "a.Kö$ten$Gl$ied", "$Proxy"];
  expect(names.map(shortClassName)).toEqual(["Inner", "Outer$1", "Local", "Kö$ten", "Gl$ied", "$Proxy"]);
});

test("a nested class that would be taken for the JDK's keeps its outer name", () => {
  const labels = ["java.awt.geom.Path2D$Double", "java.lang.Double"].map((name) =>
    accessLabel({ class: name, field: "x" }),
  );
  expect(labels).toEqual(["Path2D.Double.x", "Double.x"]);
});
