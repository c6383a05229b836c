import { expect, test } from "vitest";
import { MACHINES } from "../../server/src/protocol/simulation";
import { replay, SOURCE_BITS } from "../../server/src/simulate/caches";
import { COSTS, timeAccesses, totalOf } from "../../server/src/simulate/costs";
import { runAhead } from "../../server/src/simulate/run-ahead";
import { countBothWays, patterns, requireCachegrind } from "../../server/tools/simulate/cachegrind";
import { toolOrSkip } from "../../server/tools/support/tools";

/** One set in each cache, and in the TLB. */
const TINY = { privateCache: 8 * 64, sharedCache: 16 * 64, line: 64, page: 4096, tlbEntries: 8 };

/**
 * `b100=` is a store of the second thread to line 100, and `a7+` an allocation. `a7<2` needs its thread's last but one, and
 * `a7*9` comes after 9 instructions of arithmetic.
 */
function traceOf(text: string) {
  const accesses = text.split(" ");
  const thread = Uint16Array.from(accesses, (each) => each.charCodeAt(0) - 97);
  const lines = Int32Array.from(accesses, (each) => parseInt(each.slice(1)));
  const operations = Uint8Array.from(accesses, (each) => "=+".indexOf(each.at(-1)) + 1);
  const objectFrom = Uint8Array.from(accesses, (each) => Number(each.split("<")[1] ?? 0));
  const valueFrom = new Uint8Array(accesses.length);
  const computed = Uint8Array.from(accesses, (each) => Number(each.split("*")[1] ?? 0));
  const threads = Math.max(...thread) + 1;
  const ahead = runAhead({ thread, threads, computed }, COSTS.window);
  return { lines, operations, thread, threads, objectFrom, valueFrom, ahead };
}
const outcomes = (text: string, nodes = 1) => replay(traceOf(text), TINY, nodes);
const total = (text: string) =>
  totalOf({ outcomes: outcomes(text), costs: timeAccesses(traceOf(text), outcomes(text)) });
const sources = (text: string, nodes = 1) =>
  [...outcomes(text, nodes)]
    .map((each) => ["hit", "streamed", "shared", "miss", "taken"][each & SOURCE_BITS])
    .join(" ");
const apart = (count: number, from = 1) => Array.from({ length: count }, (_, at) => `a${1000 * (from + at)}`).join(" ");

test("the least recently used line leaves the private cache, and then the shared one", () => {
  expect(sources(`a0 ${apart(7)} a0 a8000 a0`)).toMatch(/^(miss ){8}hit miss hit$/);
  expect(sources(`a0 ${apart(15)} a0`)).toMatch(/ shared$/);
  expect(sources(`a0 ${apart(16)} a0`)).toMatch(/ miss$/);
  expect(sources("a0 b0 b0")).toBe("miss shared hit");
});

test("a miss within three lines of one of the last 32 is streamed", () => {
  expect(sources("a100 a103 a107 a104 b108")).toBe("miss streamed miss streamed miss");
  expect(sources(`a0 ${apart(31)} a1`)).toMatch(/ streamed$/);
  expect(sources(`a0 ${apart(32)} a1`)).toMatch(/ miss$/);
  expect(sources("a100+ a100=")).toBe("streamed hit");
});

test("a store takes a line from all other cores, and a load from one that changed it", () => {
  expect(sources("a0 b0 a0 b0")).toBe("miss shared hit hit");
  expect(sources("a0= b0= a0= a0= b0 b0 a0 a0=")).toBe("miss taken taken hit taken hit hit taken");
  expect(sources("a0= b100= a0= b100=")).toBe("miss miss hit hit");
});

test("each node has a shared cache of its own", () => {
  expect(sources("a0 b0 c0", 2)).toBe("miss miss shared");
});

test("accesses that wait for each other cost the sum of the stated times", () => {
  // Two misses of 180, a streamed line of 4, a hit of 0.5, and two pages of 10.
  expect(total("a0 a1<1 a1<1 a64<1")).toMatchObject({ misses: 2, streamed: 1, tlbMisses: 2, cost: 384.5 });
  expect(total(`a0 ${apart(8)} a0`).tlbMisses).toBe(10);
});

test("eight misses overlap, within 64 accesses of one thread", () => {
  expect(total(apart(9)).cost).toBe(190 + 190);
  expect(total(`${"a0 ".repeat(63)}a1000`).cost).toBe(190 + 62 / 2 + 190 / 8);
  expect(total(`${"a0 ".repeat(64)}a1000`).cost).toBe(190 + 190);
  expect(total("a0 b1000").cost).toBe(190 + 190);
  expect(total("a0 a1000 a2000<2 a3000<2").cost).toBe(190 + 190 + 190 / 8);
});

test("arithmetic between two misses takes room in the window of 192 instructions", () => {
  expect(total("a0 a1000*188").cost).toBe(190 + 190 / 8);
  expect(total("a0 a1000*189").cost).toBe(190 + 190);
  expect(total("a0 a1000*93 a2000*93 a3000*93").cost).toBe(190 + 190 + 190 / 8);
  expect(total("a0 b5000*255 a1000").cost).toBe(190 + 190 + 190 / 8);
});

test("a load waits for a line that is on its way, and a store for none", () => {
  expect(total("a0 a0 a1000<1").cost).toBe(190 + 190);
  expect(total("a0= a1000=").cost).toBe((2 * 190) / 8);
});

test("a chase takes as long when its link lies in the line after the one that missed", () => {
  expect(total("a0 a1 a1000<1").cost).toBe(190 + 190);
  expect(total("a1 a0 a1000<1").cost).toBe(190 + 190);
  expect(total("a0 a1 a2 a3").cost).toBe(190 + 3 * 4);
});

test.skipIf(!toolOrSkip("The check against Cachegrind", requireCachegrind))("its counts are Cachegrind's", () => {
  const machine = { ...MACHINES.default, privateCache: 32 << 10, sharedCache: 512 << 10 };
  for (const { name, model, cachegrind } of countBothWays(patterns(100_000, 8192).slice(-3), machine)) {
    expect(model.privateCache / cachegrind.privateCache, name).toBeCloseTo(1, 2);
    expect(model.sharedCache / cachegrind.sharedCache, name).toBeCloseTo(1, 2);
  }
});
