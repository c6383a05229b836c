import { expect, test } from "vitest";
import { project } from "../cli/run";

const FILES = {
  "Base.java": "class Base { long stamp; }",
  "Item.java": `class Item extends Base {
    @jdk.internal.vm.annotation.Contended boolean done;
    String name;
    String name() { return name; }
  }`,
};

test("--class prints the bytes and the copy tree, with a superclass that is not analysed", () => {
  const { analyze } = project(FILES);
  expect(analyze("Item.java", "--class", "Item")).not.toMatch(/copied with it|└/);
  const text = analyze("Item.java", "--class", "Item", "--copy-order");
  expect(text).toContain("      // 1 object and 1 cache line per call\n");
  expect(text).toContain(`
          layout: 32 bytes, 7 wasted (JDK 25)
  copied with it: name; OpenJ9 would put the target nearby for 100% of the references followed

    offset  size
         0    12  (header)
        12     1  boolean done
        13     3  (gap)
        16     8  long Base.stamp
        24     4  String name
        28     4  (gap)

    Item
    └ name → String: 100% of the references followed
`);
});

test.each([
  [["--jvm", "25-compact"], 24, [16, 20]],
  [["--jvm", "17", "--no-compressed-oops"], 32, [12, 24]],
  [["--no-restrict-contended"], 288, [152, 12]],
])("%j gives %i bytes", (options, size, offsets) => {
  const { classes } = project(FILES).report(".", ...options);
  expect(classes[1]).toMatchObject({ name: "Item", size, fields: offsets.map((offset) => ({ offset })) });
});
