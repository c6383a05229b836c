import fc from "fast-check";
import { expect, test } from "vitest";
import type { Finding } from "../../server/src/protocol/findings";
import { carry, changeBetween } from "../../server/src/service/carry";

const finding = (line: number, column: number) =>
  ({ file: "T", line, column, length: 4, evidence: [] }) as unknown as Finding;
const filler = fc.string({ unit: fc.constantFrom("a", " ", ";", "\n", "\r\n"), maxLength: 12 });

test("a carried finding still underlines its name, whatever is typed around it", () => {
  const property = fc.property(filler, filler, filler, fc.boolean(), (front, back, typed, isInFront) => {
    const before = `${front} hits ${back}`;
    const after = isInFront ? `${typed} hits ${back}` : `${front} hits ${typed}`;
    const placeIn = (text: string): Finding => {
      const lines = text.slice(0, text.indexOf("hits")).split("\n");
      return finding(lines.length, lines.at(-1)!.length + 1);
    };
    expect(carry([placeIn(before)], changeBetween("T", before, after))).toEqual([placeIn(after)]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each(["int hats;", "int hits2;", "int xhits;", "int ;"])(
  "it is dropped when its name becomes that of %s",
  (after) => {
    expect(carry([finding(1, 5)], changeBetween("T", "int hits;", after))).toEqual([]);
  },
);

test("an edit to another file leaves it alone", () => {
  expect(carry([finding(1, 5)], changeBetween("U", "int hits;", "\n"))).toEqual([finding(1, 5)]);
});
