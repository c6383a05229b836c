import { expect, test } from "vitest";
import { analyzeSources } from "../../server/tools/support/analyze";
import { methodNamed } from "./describe";

/** How often the code touches `rare` in one call. */
function check(code: string): number {
  const source = `class T { Object rare, usual; static void call() {} void m(boolean p) {\n${code}\nusual = null; } }`;
  const { states } = methodNamed(analyzeSources(source, { model: "default", depth: 0 }), "m");
  return states.find(({ accesses }) => accesses.some(({ field }) => field === "rare"))!.visits;
}

test.each([
  'if (p) throw new IllegalStateException("" + rare);',
  "if (p) { rare = null; call(); throw new Error(); }",
  "switch (p ? 0 : 1) { case 0 -> call(); default -> throw (Error) rare; }",
  "try { call(); } catch (RuntimeException e) { rare = null; }",
  "assert rare != null;",
])("rare but possible: %s", (code) => {
  expect(check(code)).toBeGreaterThan(0);
  expect(check(code)).toBeLessThan(0.05);
});

test("a hint overrules the model", () => {
  expect(check("if (p) throw (Error) rare; // oopredict: 0.4")).toBeCloseTo(0.4, 9);
});
