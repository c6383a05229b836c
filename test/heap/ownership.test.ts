import { appendFileSync, statSync, truncateSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { measureHeap } from "../../server/src/heap/figures";
import { readDump } from "../../server/src/profile/heaps/dump";
import { decodeHeap, encodeHeap } from "../../server/src/profile/heaps/section";
import { DEFAULT_JVM } from "../../server/src/protocol/jvm";
import { temporaryFolder } from "../fixtures/workspace";
import { type Written, writeDump } from "./hprof";

const QUESTION = { analysed: new Set(["Holder"]), padded: new Map(), jvm: DEFAULT_JVM };
const FIELDS = ["a", "b"];

const classesWith = (own: number | null = null, library: number | null = null) => [
  { name: "Holder", references: FIELDS, statics: { own } },
  { name: "Library", references: ["x", "y", "z"], statics: { library } },
];

/** With a header of 12 bytes, an array's length in 4 more, and references of 4. */
function sizeOf(object: Written["objects"][number]) {
  const bytes =
    "class" in object
      ? 12 + 4 * object.references.length
      : 16 + 4 * ("ints" in object ? object.ints : object.elements.length);
  return 8 * Math.ceil(bytes / 8);
}

const heaps = fc.integer({ min: 1, max: 24 }).chain((count) => {
  const index = fc.nat(count - 1);
  const reference = fc.option(index, { freq: 2 });
  const references = (length) => fc.array(reference, { minLength: length, maxLength: length });
  const object = fc.oneof(
    fc.record({ class: fc.constant("Holder"), references: references(2) }),
    fc.record({ class: fc.constant("Library"), references: references(3) }),
    fc.record({ elements: fc.array(reference, { maxLength: 4 }) }),
    fc.record({ ints: fc.nat(40) }),
  );
  return fc.record({
    objects: fc.array(object, { minLength: count, maxLength: count }),
    statics: references(2),
    roots: fc.array(index, { maxLength: 1 }),
    locals: fc.array(index, { maxLength: 3 }),
  });
});

/** By the definition: for each way in, all that it reaches short of a holder, less what any other way reaches. */
function ownedByHand({ objects, statics: [own, library], roots }) {
  const isHolder = (at) => objects[at].class === "Holder";
  const reached = (start) => {
    const found = new Set(start === null || isHolder(start) ? [] : [start]);
    for (const at of found)
      for (const next of objects[at].references ?? objects[at].elements ?? [])
        if (next !== null && !isHolder(next)) found.add(next);
    return found;
  };
  const ways = [
    ...[library, ...roots].map((start) => ["", start]),
    ["own", own],
    ...objects.flatMap((each, at) => (isHolder(at) ? FIELDS.map((name, slot) => [name, each.references[slot]]) : [])),
  ].map(([name, start]) => ({ name, found: reached(start) }));
  const owned = { a: 0, b: 0, own: 0 };
  objects.forEach((each, at) => {
    const leading = ways.filter(({ found }) => found.has(at));
    if (leading.length === 1 && leading[0].name) owned[leading[0].name] += sizeOf(each);
  });
  return owned;
}

function ownedOf(graph) {
  const { fields, statics } = measureHeap(graph, QUESTION).classes.get("Holder")!;
  return {
    a: 0,
    b: 0,
    ...Object.fromEntries([...fields, ...statics].map(({ name, heap }) => [name, heap.ownedBytes])),
  };
}

test("a field owns what only it leads to, in a dump and in a recording's copy of it", async () => {
  const { write } = temporaryFolder();
  let owning = 0;
  await fc.assert(
    fc.asyncProperty(heaps, async (heap) => {
      const graph = await readDump(write("a.hprof", writeDump({ ...heap, classes: classesWith(...heap.statics) })));
      const expected = ownedByHand(heap);
      owning += Number(expected.a + expected.b > 0);
      expect(ownedOf(graph)).toEqual(expected);
      expect(ownedOf(decodeHeap(encodeHeap(graph)))).toEqual(expected);
    }),
    { seed: 15, numRuns: 200 },
  );
  expect(owning).toBeGreaterThan(60);
});

test.each([
  ["plain", (bytes) => bytes],
  ["gzipped", (bytes) => gzipSync(bytes, { level: 1 })],
])("arrays that are longer than the reader's window, %s", async (_, pack) => {
  const elements = Array.from({ length: 1_200_000 }, (_, at) => (at === 1_199_999 ? 3 : null));
  const objects = [{ class: "Holder", references: [1, 2] }, { elements }, { ints: 3_000_000 }, { ints: 2 }];
  const graph = await readDump(temporaryFolder().write("a", pack(writeDump({ classes: classesWith(), objects }))));
  expect(ownedOf(graph)).toEqual({ a: 16 + 4_800_000 + 24, b: 16 + 12_000_000, own: 0 });
});

test("all elements of a long array are followed", async () => {
  const objects = [
    { class: "Holder", references: [1, null] },
    { elements: Array.from({ length: 10_000 }, (_, at) => 2 + at) },
    ...Array(10_000).fill({ ints: 1 }),
  ];
  const graph = await readDump(temporaryFolder().write("a", writeDump({ classes: classesWith(), objects })));
  expect(ownedOf(graph).a).toBe(16 + 40_000 + 10_000 * 24);
});

// On other systems the file's holes would take room on the disk.
test.skipIf(process.platform === "win32")("a dump of over 4 GB", async () => {
  const objects = [
    { class: "Holder", references: [1, 2] },
    { address: 2 ** 35, ints: 0 },
    { address: 2 ** 36, ints: 0 },
  ];
  const whole = writeDump({ classes: classesWith(), objects });
  const file = temporaryFolder().write("a", whole.subarray(0, -9));
  // Each array comes again, with 600 million elements, and the later record counts.
  for (const { address } of objects.slice(1)) {
    const start = Buffer.alloc(9 + 18);
    [start[0], start[9], start[26]] = [0x1c, 0x23, 10];
    start.writeUInt32BE(18 + 2_400_000_000, 5);
    start.writeBigUInt64BE(BigInt(address), 10);
    start.writeUInt32BE(600_000_000, 22);
    appendFileSync(file, start);
    truncateSync(file, statSync(file).size + 2_400_000_000);
  }
  appendFileSync(file, whole.subarray(-9));
  expect(ownedOf(await readDump(file))).toEqual({ a: 2_400_000_016, b: 2_400_000_016, own: 0 });
});

test("a long chain of a library's objects needs no deep stack", async () => {
  const chain = Array.from({ length: 30_000 }, (_, at) => ({
    address: 2 ** 20 + 24 * at,
    elements: [at < 29_999 ? at + 2 : null],
  }));
  const objects = [{ class: "Holder", references: [1, null] }, ...chain];
  const graph = await readDump(temporaryFolder().write("a", writeDump({ classes: classesWith(), objects })));
  expect(ownedOf(graph).a).toBe(30_000 * 24);
});

test("a target lies in its holder's cache line, in its page, or elsewhere", async () => {
  const page = 2 ** 34;
  const objects = [24, 64, 4096, 2 ** 32 + 24].flatMap((distance, at) => [
    { address: page + 8192 * at, class: "Holder", references: [2 * at + 1, null] },
    { address: page + 8192 * at + distance, ints: 0 },
  ]);
  const graph = await readDump(temporaryFolder().write("a", writeDump({ classes: classesWith(), objects })));
  const distanceWith = (cacheLine) =>
    measureHeap(graph, { ...QUESTION, jvm: { ...DEFAULT_JVM, cacheLine } }).classes.get("Holder")!.fields[0].heap
      .distance;
  expect(distanceWith(64)).toEqual({ sameLine: 0.25, samePage: 0.25, elsewhere: 0.5 });
  expect(distanceWith(128)).toEqual({ sameLine: 0.5, samePage: 0, elsewhere: 0.5 });
});
