import { expect, test } from "vitest";
import { chainLines } from "../../server/src/present/chain-lines";
import { shortClassName } from "../../server/src/present/notation";

const steps = (from, to) => Array.from({ length: to - from }, (_, index) => `Node.field${from + index}`).join(" → ");

test("long chains keep their ends and the steps where they part", () => {
  const around = (middle) => `${steps(0, 12)} → ${middle} → ${steps(12, 24)}`;
  const lines = chainLines([
    { p: 0.5, text: around("A.first") },
    { p: 0.3, text: around("A.second") },
    { p: 0.2, text: around("A.third") },
  ]);
  const chains = lines.join("\n").split(/\n(?= \d)/);
  expect(chains.map((chain) => /A\.\w+/.exec(chain)[0])).toEqual(["A.first", "A.second", "A.third"]);
  for (const chain of chains) expect(chain).toMatch(/Node.field0 [^]*…[^]*Node.field23$/);
  expect(lines.length).toBeLessThanOrEqual(9);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(63);
});

test("a cut keeps the brackets of a loop that it runs through", () => {
  const text = `${steps(0, 7)} → (${steps(7, 9)} → [a(…) | B.b] → ${steps(9, 16)})×2.5 → A.end`;
  const shown = chainLines([{ p: 1, text }])
    .join("")
    .replace(/\s+/g, " ");
  expect(shown).toMatch(/^100% Node.field0 → [^()]* → \(… → [^()]*\)×2.5 → A.end$/);
});

test("chains that read the same are one", () => {
  const paths = [0.4, 0.3, 0.3].map((p, index) => ({ p, text: index === 0 ? "A.a" : "A.b → … → A.c" }));
  expect(chainLines(paths)).toEqual([" 60%  A.b → … → A.c", " 40%  A.a"]);
});

test("a measured chain has the odds of the predicted one with the same steps beside it", () => {
  const measured = [
    { p: 0.9, text: "([A.a | A.b])×9" },
    { p: 0.1, text: "A.c" },
  ];
  expect(chainLines(measured, [{ p: 0.4, text: "([A.b | A.a])×2.5" }])).toEqual([
    " 90% (40%)   ([A.a | A.b])×9",
    " 10% (–)     A.c",
  ]);
});

test("a class is named by its own name, whatever dollars that holds", () => {
  const names = ["a.Outer$Inner", "a.Outer$1", "a.Outer$1Local", "a.Kö$ten", "a.Kö$ten$Gl$ied", "$Proxy"];
  expect(names.map(shortClassName)).toEqual(["Inner", "Outer$1", "Local", "Kö$ten", "Gl$ied", "$Proxy"]);
});
