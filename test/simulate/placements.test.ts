import { expect, test } from "vitest";
import { placer } from "../../server/src/simulate/placements";

/**
 * Two nodes. Objects 0 and 1 are old and share page 0, which is dealt to node 0. Object 2 is young, was allocated by
 * node 0, and lies on page 1, which is dealt to node 1. Each word is an object and the node that uses it.
 */
const INTERVALS = ["01 01 10 20", "01 10 10 20 21", "00 10 21", "01 11 21"];
const words = INTERVALS.flatMap((text, at) => text.split(" ").map((word) => [+word[0], +word[1], at + 1]));
const place = placer({
  nodes: 2,
  object: Uint32Array.from(words, ([object]) => object),
  page: Uint32Array.from(words, ([object]) => object >> 1),
  node: Uint8Array.from(words, ([, node]) => node),
  interval: Uint8Array.from(words, ([, , interval]) => interval),
  allocator: Int8Array.of(-1, -1, 0),
});

test.each([
  ["interleaved", "RR.R R..R. ... RR.", []],
  // Page 0 goes to node 1, 0 and 1 again. Page 1 goes to node 0, stays for a tie, and goes back.
  ["page-migration", "RR.R .RR.R ..R RR.", [0, 0, 0, 1, 1]],
  ["eden", "RR.. R...R ..R RRR", []],
  // After the third interval, object 0 goes to node 1.
  ["eden-old", "RR.. R...R ..R .RR", [0]],
  // Objects 0 and 2 on node 1, and object 1 on node 0.
  ["static-optimal", "...R ...R. R.. .R.", []],
  ["prior-knowledge", ".... ....R ... ...", [0, 0, 1, 2]],
  // Object 0 goes to node 1. Object 2 goes to node 0, and back when node 1 is ahead, after the fourth interval.
  ["object-migration", "RR.R ....R R.R .RR", [0, 2, 2]],
])("%s", (placement, remote, moved) => {
  const placed = place(placement);
  expect([...placed.isRemote].map((each) => ".R"[each]).join("")).toBe(remote.replaceAll(" ", ""));
  expect(placed.moved).toEqual(moved);
});
