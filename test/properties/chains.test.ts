import fc from "fast-check";
import { expect, test } from "vitest";
import type { MethodReport } from "../../server/src/protocol/report";
import { FIELD_FILTERS, MODELS } from "../../server/src/protocol/settings";
import { methodNamed } from "../chains/describe";
import { analyzeSources } from "../../server/tools/support/analyze";
import { javaClass, runs } from "./java-methods";

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

function checkStates({ states, entry, exit }: MethodReport): void {
  const edges = states.flatMap(({ next }, from) => next.map((edge) => ({ from, ...edge })));
  states.forEach(({ accesses, next, visits }, index) => {
    const incoming = edges.filter(({ to }) => to === index);
    expect(accesses.length === 0, "only entry and exit are empty").toBe(index === entry || index === exit);
    expect(sum(next.map(({ p }) => p)), "edges sum to 1").toBeCloseTo(index === exit ? 0 : 1, 9);
    expect(next.filter(({ p }) => !(p > 0 && p <= 1))).toEqual([]);
    expect(new Set(next.map(({ to }) => to)).size).toBe(next.length);

    const arrivals = index === entry ? 1 : sum(incoming.map(({ from, p }) => states[from].visits * p));
    expect(arrivals / visits, "as many visits as arrivals").toBeCloseTo(1, 6);

    const onlyFrom = incoming.length === 1 && index !== exit ? incoming[0].from : entry;
    expect(onlyFrom !== entry && states[onlyFrom].next.length === 1, "left to merge").toBe(false);
  });
}

test("every method's chain is a tidy Markov chain, and its figures fit it", () => {
  const settings = fc.record({ model: fc.constantFrom(...MODELS), fields: fc.constantFrom(...FIELD_FILTERS) });
  const property = fc.property(javaClass, settings, (source, chosen) => {
    const analyzed = analyzeSources(source, { ...chosen, depth: 0 });
    expect(analyzed.problems).toEqual([]);
    const method = methodNamed(analyzed, "m");
    checkStates(method);
    expect(method.predictability).toBeGreaterThan(0);
    expect(method.predictability).toBeLessThanOrEqual(1);
    expect(method.chaseDepth).toSatisfy(Number.isFinite);
    const chances = method.paths.map(({ p }) => p);
    expect(chances[0]).toBeGreaterThan(0);
    expect(chances).toEqual(chances.toSorted((a, b) => b - a));
    expect(sum(chances)).toBeLessThan(1 + 1e-9);
    expect(method.paths.map(({ text }) => text).join()).not.toMatch(/NaN|Infinity|undefined/);
  });
  fc.assert(property, runs(400));
});
