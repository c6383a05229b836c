import { expect, test } from "vitest";
import { fitChains } from "../../server/src/present/chain-lines";
import { shortClassName } from "../../server/src/present/notation";
import { choiceOf, CUT, loopOf, stepsText } from "../../server/src/present/steps";

const steps = (from, to) => Array.from({ length: to - from }, (_, index) => `Node.field${from + index}`);
const path = (p, ...steps) => ({ p, steps, text: stepsText(steps) });
const chainLines = (paths, predicted?) => fitChains(paths, predicted).lines;
const either = (...labels) => choiceOf(labels.map((label) => [label]));

test("long chains keep their ends and the steps where they part", () => {
  const around = (p, middle) => path(p, ...steps(0, 12), middle, ...steps(12, 24));
  const lines = chainLines([around(0.5, "A.first"), around(0.3, "A.second"), around(0.2, "A.third")]);
  const chains = lines.join("\n").split(/\n(?= \d)/);
  expect(chains.map((chain) => /A\.\w+/.exec(chain)[0])).toEqual(["A.first", "A.second", "A.third"]);
  for (const chain of chains) expect(chain).toMatch(/Node.field0 [^]*…[^]*Node.field23$/);
  expect(lines.length).toBeLessThanOrEqual(9);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(63);
});

test("a cut keeps the brackets of a loop that it runs through", () => {
  const loop = loopOf([...steps(7, 9), either("a(…)", "B.b"), ...steps(9, 16)], 2.5);
  const shown = chainLines([path(1, ...steps(0, 7), loop, "A.end")])
    .join("")
    .replace(/\s+/g, " ");
  expect(shown).toMatch(/^100% Node.field0 → [^()]* → \(… → [^()]*\)×2.5 → A.end$/);
});

test("chains that read the same are one", () => {
  const paths = [path(0.4, "A.a"), path(0.3, "A.b", CUT, "A.c"), path(0.3, "A.b", CUT, "A.c")];
  expect(chainLines(paths)).toEqual([" 60%  A.b → … → A.c", " 40%  A.a"]);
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
