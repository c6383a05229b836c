import { expect, test } from "vitest";
import { drawAffinity } from "../../webview/src/affinity/elements";
import { MAX_DETAIL } from "../../webview/src/graph/drawing";
import { classOf, measure, overlaps } from "./reports";

const nodesOf = ({ elements }) => elements.filter(({ classes }) => classes.includes("field"));
const edgesOf = ({ elements }) => elements.filter(({ classes }) => classes.includes("pair"));

function crowdedClass(size) {
  const names = Array.from({ length: size }, (_, index) => `field${"x".repeat(index % 13)}${index}`);
  const pairs = names.flatMap((a, i) => names.slice(i + 1).map((b, j) => [a, b, 1 / (1 + i + j)]));
  return classOf(Object.fromEntries(names.map((name, index) => [name, (index * 7) % 10])), pairs);
}

test("area shows hotness, and a line's strength its weight", () => {
  const drawing = drawAffinity(
    classOf({ a: 8, b: 2, c: 0 }, [
      ["a", "b", 4],
      ["a", "c", 1],
    ]),
  );
  const { a, b, c } = Object.fromEntries(nodesOf(drawing).map((node) => [node.data.label, node]));
  expect(a.data.diameter).toBe(2 * b.data.diameter);
  expect(a.data.writePercent).toBe(25);
  expect(c.classes).toContain("untouched");
  expect(edgesOf(drawing).map(({ data }) => data.strength)).toEqual([1, 0.25]);
  expect(drawing.omitted).toBeUndefined();
});

test("fields that are used together are on the same side", () => {
  const drawing = drawAffinity(
    classOf({ a: 1, x: 1, b: 1, y: 1 }, [
      ["a", "b", 2],
      ["x", "y", 1],
    ]),
  );
  const onLeft = nodesOf(drawing).filter(({ position }) => position.x < 0);
  expect(onLeft.map(({ data }) => data.label).sort()).toEqual(["a", "b"]);
});

const having = ({ elements }, name) => elements.filter(({ classes }) => classes.includes(name)).map(({ data }) => data);

test("a group's fields stand side by side on a band, and share a letter", () => {
  const report = classOf({ a: 1, x: 1, b: 1, y: 1, alone: 1 }, [["a", "x", 1]]);
  const drawing = drawAffinity({
    ...report,
    groups: [
      ["a", "b"],
      ["x", "y"],
    ],
  });
  const labels = nodesOf(drawing).map(({ data }) => data.label);
  expect(labels).toEqual(["x [B]", "b [A]", "a [A]", "[B] y", "alone"]);
  expect(having(drawing, "group").map(({ source, target }) => source + target)).toEqual(["f0f2", "f1f3"]);
});

test("strong links to other classes are listed under their field", () => {
  const link = (otherField, weight) => ({ field: "a", otherClass: "p.Tree$Node", otherField, weight });
  const drawing = drawAffinity({ ...classOf({ a: 1 }, []), links: [link("left", 10), link("rare", 0.1)] });
  expect(having(drawing, "link")).toMatchObject([{ label: "↔ Node.left", field: 0 }]);
});

test("a measured field has its predicted share drawn to the same scale", () => {
  const report = { ...classOf({ a: 800, b: 200 }, []), measured: true };
  [report.fields[0].predictedHotness, report.fields[1].predictedHotness] = [1, 4];
  const drawing = drawAffinity(report);
  const diameters = (name) => having(drawing, name).map(({ diameter }) => diameter);
  expect(diameters("predicted")).toEqual(diameters("field").reverse());
});

test("a crowded class opens on its hottest fields, each with a line, and counts the rest", () => {
  const drawing = drawAffinity(crowdedClass(40), { mostFields: 20 });
  const edges = edgesOf(drawing);
  expect(new Set(edges.flatMap(({ data }) => [data.source, data.target])).size).toBe(20);
  expect(edges.length).toBeLessThan(75);
  expect(drawing.omitted).toBe(`20 colder fields and ${780 - edges.length} pairs hidden`);
  expect(drawAffinity(crowdedClass(40), { detail: MAX_DETAIL }).omitted).toBeUndefined();
});

test("fields stay where they are when an edit shifts their figures", () => {
  const seats = new Map();
  const places = (report) => nodesOf(drawAffinity(report, { seats })).map(({ data, position }) => [data.key, position]);
  const before = places(
    classOf({ a: 4, b: 3, c: 3, d: 2 }, [
      ["a", "b", 2],
      ["c", "d", 1],
    ]),
  );
  expect(
    places(
      classOf({ a: 3, b: 4, c: 2, d: 3 }, [
        ["a", "d", 2],
        ["b", "c", 1],
      ]),
    ),
  ).toEqual(before);
});

test.each([1, 2, 3, 7, 100])("no labels overlap among %i fields", (size) => {
  const boxes = nodesOf(drawAffinity(crowdedClass(size))).map(({ data, position: { x, y } }) => {
    const label = measure(data.label) + 7;
    const height = Math.max(data.diameter, 14);
    return { id: data.label, x: x + (Math.sign(x) * label) / 2, y, width: data.diameter + label, height };
  });
  expect(boxes).toHaveLength(size);
  expect(boxes.every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
  expect(overlaps(boxes)).toEqual([]);
});
