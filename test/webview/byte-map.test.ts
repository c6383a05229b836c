import { expect, test } from "vitest";
import { byteRows } from "../../webview/src/memory/byte-rows";
import { analyzeSources } from "../../server/tools/support/analyze";

function rowsOf(source) {
  const report = analyzeSources(source, { restrictContended: false, model: "paper" }).classes.at(-1);
  return byteRows(report, report.layout);
}
const texts = (rows) =>
  rows.map(
    ({ offset, startsLine, cells }) =>
      `${startsLine ? "|" : ""}${offset} ${cells.map(({ slot, width }) => `${slot.name ?? slot.kind}:${width}`).join(" ")}`,
  );

test("padding is cut at rows, and takes one full row in each cache line", () => {
  expect(texts(rowsOf("class T { int a; @jdk.internal.vm.annotation.Contended long b; }"))).toEqual([
    "|0 header:12 a:4",
    "16 padding:16",
    "|64 padding:16",
    "|128 padding:16",
    "144 b:8 padding:8",
    "160 padding:16",
    "|192 padding:16",
    "|256 padding:16",
    "272 padding:8",
  ]);
});

test("the hottest own field sets the scale, and only own fields can be picked", () => {
  const rows = rowsOf(
    "class B { int a; } class T extends B { int a, b; int f() { return a + a + b + super.a * super.a * super.a; } }",
  );
  const fields = rows.flatMap(({ cells }) => cells).filter(({ slot }) => slot.kind === "field");
  expect(fields.map(({ field, heat }) => [field, heat])).toEqual([
    [undefined, 1],
    [0, 1],
    [1, 0.5],
  ]);
});
