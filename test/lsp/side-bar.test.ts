import { expect, test } from "vitest";
import { sideBarRows } from "../../server/src/present/side-bar";

const spot = (label, path, line, more = {}) => ({ label, file: `file:///${path}`, line, figures: "why", ...more });
const labels = (list, ...spots) => sideBarRows(spots, list).map(({ label }) => label);

test("a row starts with its figure and its own name", () => {
  expect(sideBarRows([spot("Map.Entry.put(K, V)", "Map.java", 3, { brief: "7 deep" })], "chases")).toEqual([
    { label: "7 deep · put()", description: "Map.Entry · why" },
  ]);
  const rows = [
    spot("Map.Entry", "Map.java", 1, { bytes: 2e6 }),
    spot("Map.table", "Map.java", 2, { bytes: 1e6, field: "table" }),
  ];
  expect(labels("memory", ...rows)).toEqual(["2.0 MB · Map.Entry", "1.0 MB · table"]);
});

test("overloads differ by their lines, and classes of one name by their folders", () => {
  const overloads = [spot("A.put(int)", "A.java", 3), spot("A.put(long)", "A.java", 9), spot("A.get()", "A.java", 1)];
  expect(labels("chases", ...overloads)).toEqual(["put():3", "put():9", "get()"]);
  const files = ["a/tree/Node.java", "b/tree/Node.java", "gr%C3%B6%C3%9Fe/Node.java"];
  expect(labels("classes", ...files.map((file) => spot("Node", file, 1)))).toEqual([
    "Node in a/tree",
    "Node in b/tree",
    "Node in größe",
  ]);
});
