import { expect, test } from "vitest";
import { idsAtCursor } from "../../webview/src/chain/marks";
import { drawChain } from "../../webview/src/chain/elements";
import { foldChain } from "../../webview/src/chain/fold";
import { gapLabel, oddsLabel, rowLabel } from "../../webview/src/chain/labels";
import { callOf, measure, methodOf, overlaps } from "./reports";

const rowsOf = ({ states }) => states.map(({ rows }) => rows.map(rowLabel).join(", "));
const firstCall = ({ states }) => states.flatMap(({ rows }) => rows).find(({ kind }) => kind === "folded").site;

/** `grow` starts in the state of its caller's access, loops, and is left from two states. */
function caller(calls = [callOf("grow")]) {
  const method = methodOf(
    [
      ["", { 1: 1 }],
      ["size table@0", { 2: 0.5, 3: 0.5 }],
      ["next@0", { 2: 0.75, 3: 0.05, 4: 0.2 }],
      ["count", { 4: 1 }],
      ["", {}],
    ],
    [0, 1, 2, 4],
    calls,
  );
  [method.states[2].visits, method.states[3].visits] = [2, 0.6];
  return method;
}

test("a folded call is one row, and its ways out are weighted by visits", () => {
  const chain = foldChain(caller(), new Set());
  expect(rowsOf(chain)).toEqual(["", "this.size, ▸ grow(…)", "this.count", ""]);
  expect(chain.states[1].next).toMatchObject([
    { to: 2, p: expect.closeTo(0.6) },
    { to: 3, p: expect.closeTo(0.4) },
  ]);
  expect(chain.likeliest).toEqual([0, 1, 2, 3]);
});

test("an unfolded call has a heading where it is entered, and the chain's own odds", () => {
  const { key } = firstCall(foldChain(caller(), new Set()));
  const moved = caller([callOf("grow", { line: 60 })]);
  const chain = foldChain(moved, new Set([key]));
  expect(rowsOf(chain)).toEqual(["", "this.size, ▾ grow(…), this.table", "this.next", "this.count", ""]);
  expect(chain.states.map(({ next }) => next)).toEqual(moved.states.map(({ next }) => next));
});

const straight = (fields, calls) =>
  methodOf(
    [
      ["", { 1: 1 }],
      [fields, { 2: 1 }],
      ["", {}],
    ],
    [],
    calls,
  );

test("calls unfold one level at a time, and a getter needs no unfolding", () => {
  const calls = [callOf("outer"), callOf("inner", { parent: 0 }), callOf("getTop", { line: 51 })];
  const method = straight("a@0 b@1 c@1 d@1 top@2", calls);
  const folded = foldChain(method, new Set());
  expect(rowsOf(folded)[1]).toBe("▸ outer(…), this.top");
  expect(rowsOf(foldChain(method, new Set([firstCall(folded).key])))[1]).toBe(
    "▾ outer(…), this.a, ▸ inner(…), this.top",
  );
});

test("a call with several targets is one node", () => {
  const calls = [callOf("area", { p: 0.5 }), callOf("area", { p: 0.5 })];
  const method = methodOf(
    [
      ["", { 1: 0.5, 2: 0.5 }],
      ["radius@0", { 3: 1 }],
      ["side@1", { 3: 1 }],
      ["", {}],
    ],
    [],
    calls,
  );
  const chain = foldChain(method, new Set());
  expect(rowsOf(chain)).toEqual(["", "▸ area(…)", ""]);
  expect(chain.states[0].next).toEqual([{ to: 1, p: 1 }]);
});

test("the cursor marks a getter's access from its call and from its own file, and from no other", () => {
  const chain = foldChain(straight("own top@0", [callOf("getTop")]), new Set());
  expect(idsAtCursor(chain, "A.java", { line: 50, column: 10 })).toEqual(["s1", "s1r1"]);
  expect(idsAtCursor(chain, "getTop.java", { line: 1, column: 10 })).toEqual(["s1", "s1r1"]);
  expect(idsAtCursor(chain, "A.java", { line: 1, column: 20 })).toEqual(["s1", "s1r0"]);
});

test("a gap shows with its reason once the calls around it are unfolded", () => {
  const method = caller([callOf("grow"), callOf("split", { parent: 0, gap: "depth", after: 2 })]);
  const folded = foldChain(method, new Set());
  expect(folded.gaps).toEqual([]);
  const { gaps } = foldChain(method, new Set([firstCall(folded).key]));
  expect(gaps.map(({ site, after }) => [gapLabel(site), site.file, after])).toEqual([
    ["split(…)\ntoo deep", "grow.java", 2],
  ]);
});

test("a call that holds only gaps is one gap", () => {
  const calls = [callOf("hash"), callOf("hashCode", { parent: 0, gap: "targets", after: 0 })];
  const { gaps } = foldChain(straight("a", calls), new Set());
  expect(gaps.map(({ site }) => gapLabel(site))).toEqual(["hash(…)\ntoo many targets"]);
});

test("gaps cover nothing, and those past two at a box are counted", () => {
  const calls = Array.from({ length: 8 }, (_, line) => callOf("big", { line, gap: "size", after: 1 }));
  const { elements, omitted } = drawChain(foldChain(straight("a", calls), new Set()), measure);
  const boxes = elements.filter(({ classes }) => ["gap", "state", "terminal", "odds"].includes(classes[0]));
  expect(overlaps(boxes.map(({ data, position }) => ({ ...data, ...position })))).toEqual([]);
  expect(omitted).toBe("6 left-out calls hidden");
});

test("predicted odds stand beside measured ones, and add up into a folded call", () => {
  const method = methodOf(
    [
      ["", { 1: 0.6, 2: 0.3, 3: 0.1 }],
      ["a@0", { 3: 1 }],
      ["b@0", { 3: 1 }],
      ["", {}],
    ],
    [],
    [callOf("pick")],
  );
  [0.25, 0.25, 0.5].forEach((predicted, edge) => (method.states[0].next[edge].predicted = predicted));
  expect(foldChain(method, new Set()).states[0].next.map(oddsLabel)).toEqual(["90% (50%)", "10% (50%)"]);
});
