import { describe, expect, test } from "vitest";
import { decodeWindow, encodeWindow } from "../../server/src/profile/objects/section";
import { MACHINES } from "../../server/src/protocol/simulation";
import { simulateNuma } from "../../server/src/simulate/numa";
import { Replayer } from "../../server/src/simulate/replayer";
import { whatIf } from "../../server/src/simulate/what-if";
import { memoryTime } from "../../server/src/simulate/work";
import { graphOf, type, windowOf } from "./support";

const upTo = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
/** Pages that lie so far apart cost a miss of the TLB each: 190 with that of the caches. */
const pageEach = (object: number) => 8192 * object;

function effectOf(recorded, change) {
  const replayer = new Replayer(recorded, MACHINES.default);
  const before = replayer.place().total().cost;
  const after = whatIf(replayer, change, before);
  return after && [before, after.cost, after.verdict];
}

describe("what if", () => {
  const TYPES = [type("Order", "price"), type("Price", "cents:int")];
  const INLINE = { change: "inline-object", class: "Order", field: "price" };
  /** Each order is followed by its price. Both take 16 bytes. */
  const orders = (count: number) =>
    graphOf(
      TYPES,
      upTo(count).flatMap((at) => [[0, 2 * at], [1]]),
    );
  const visits = (count: number) =>
    upTo(count).flatMap((at) => [
      [2 * at - 1, "price"],
      [2 * at, "cents"],
    ]);

  test("inlining a wrapper that lies elsewhere turns its miss into a hit", () => {
    expect(effectOf(windowOf(orders(100), pageEach, visits(100)), INLINE)).toEqual([200 * 190, 100 * 190.5, "gain"]);
  });

  test("inlining a wrapper that shares its owner's line gains nothing", () => {
    const beside = (object: number) => pageEach(Math.ceil(object / 2)) + 2048 + (object % 2 === 0 ? 16 : 0);
    expect(effectOf(windowOf(orders(100), beside, visits(100)), INLINE)).toEqual([100 * 190.5, 100 * 190.5, "none"]);
  });

  test("a scan touches as many lines as its objects fill", () => {
    const scan = (fields: string, bytes: number) =>
      windowOf(
        graphOf(
          [type("Row", fields)],
          upTo(512).map(() => [0, 0, 0, 0]),
        ),
        (row) => bytes * (row - 1),
        upTo(512).map((row) => [row, "a"]),
      );
    /** One miss, the other lines streamed, a miss of the TLB for each page, and hits. */
    const costOf = (bytes: number, lines = Math.min(512, 8 * bytes)) =>
      180 + 4 * (lines - 1) + 10 * (bytes / 8) + (512 - lines) / 2;
    expect(effectOf(scan("a:long", 24), { change: "compact-headers" })).toEqual([costOf(24), costOf(16), "gain"]);
    expect(effectOf(scan("a:int", 16), { change: "compact-headers" })).toEqual([costOf(16), costOf(16), "none"]);
    expect(effectOf(scan("a b c", 24), { change: "no-compressed-oops" })).toEqual([costOf(24), costOf(40), "loss"]);
    const split = { change: "split-cold", class: "Row", coldFields: ["b", "c", "d", "e", "f"] };
    expect(effectOf(scan("a:long b:long c:long d:long e:long f:long", 64), split)).toEqual([
      costOf(64),
      costOf(24),
      "gain",
    ]);
  });

  test("a change that the heap has no class for is left out", () => {
    expect(effectOf(windowOf(orders(1), pageEach, visits(1)), { ...INLINE, class: "Gone" })).toBeUndefined();
  });

  test("a window's section holds all of it", () => {
    const { graph, window } = windowOf(orders(3), pageEach, visits(3).reverse());
    Object.assign(window, { threads: 2, leadIn: 2, thread: Uint16Array.of(0, 1, 1, 0, 0, 1) });
    expect(decodeWindow(encodeWindow(window), graph)).toEqual(window);
    expect(() => decodeWindow(encodeWindow(window), orders(1))).toThrow("out of range");
  });
});

test("a placement's time has its remote accesses and its moves", () => {
  // The only thread is on node 0. Eight objects lie on pages of node 1, and are read once each, one in each interval.
  const graph = graphOf(
    [type("Row", "a:int")],
    upTo(8).map(() => [0]),
  );
  const recorded = windowOf(
    graph,
    (row) => pageEach(row) + 4096,
    upTo(8).map((row) => [row, "a"]),
  );
  const { numa, numaSummary } = simulateNuma(new Replayer(recorded, MACHINES.default), 2, 1);
  const timeOf = (name: string) => numa.find(({ placement }) => placement === name).times[2].cost;
  expect(timeOf("static-optimal")).toBe(8 * 190);
  expect(timeOf("interleaved")).toBeCloseTo(8 * 4.17 * 190);
  // None moves after the last interval.
  expect(timeOf("object-migration") - timeOf("interleaved")).toBeCloseTo(7 * 4.17 * 22.5);
  expect(timeOf("page-migration") - timeOf("interleaved")).toBeCloseTo(7 * (2000 + 4.17 * (22.5 + 63 * 4)));
  expect(numaSummary).toMatchObject({ accesses: 8, youngShare: 0, remoteClasses: [], useNumaHelps: false });
});

describe("memory time for the same work", () => {
  const side = (hits: number, misses: number, work: Record<string, number>, calls = {}) => ({
    total: {
      accesses: hits + misses,
      streamed: 0,
      sharedHits: 0,
      misses,
      transfers: 0,
      tlbMisses: 0,
      cost: hits / 2 + 90 * misses,
    },
    work: Object.entries(work).map(([name, count]) => ({
      class: name.split(" ")[0],
      method: name.split(" ")[1],
      depth: +(name.split(" ")[2] ?? 0),
      count,
    })),
    calls: new Map(Object.entries(calls)),
    isWhole: false,
  });

  test("goes by the outermost code, whatever the change does inside it", () => {
    const time = memoryTime(
      side(0, 4000, { "A find": 1000, "A find 1": 9000 }),
      side(0, 4000, { "A find": 2000, "A find 1": 3000 }),
    );
    expect(time).toEqual({ before: 360_000, after: 180_000, unit: "calls of A.find" });
  });

  test("prefers a method that both whole runs called equally often", () => {
    const before = side(0, 1000, { "A grow": 100, "A find": 1000 }, { "A grow": 500, "A find": 7000 });
    const after = side(0, 1000, { "A grow": 900, "A find": 1000 }, { "A grow": 6000, "A find": 7000 });
    expect(memoryTime(before, after)).toMatchObject({ before: 90_000, after: 90_000 });
  });

  test("counts a quarter of the hits that only one run makes", () => {
    const time = memoryTime(side(4000, 0, { "Old main 1": 1000 }), side(4000, 0, { "New main 1": 2000 }));
    expect(time).toEqual({ before: 1250, after: 1000, unit: "rounds of a loop of Old.main" });
  });

  test("is unknown for windows with nothing in common", () => {
    expect(memoryTime(side(9, 9, { "A load": 500 }), side(9, 9, { "A find": 500 }))).toBeUndefined();
  });
});
