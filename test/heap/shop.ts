import { writeDump } from "./hprof";

export const SHOP = {
  "Named.java": "class Named { int[] name; }",
  "Item.java": `class Item extends Named {
  static final int[] PRICES = new int[100];
  int[] sizes = new int[10];
  int first() { return sizes[0]; }
}`,
};

/** Ten items, each with a name, and every other one with sizes. */
export function shopDump() {
  const items = Array.from({ length: 10 }, (_, at) => ({
    class: "Item",
    references: [at % 2 ? null : 20 + at / 2, 10 + at],
  }));
  const arrays = [...Array(10).fill({ ints: 2 }), ...Array(5).fill({ ints: 10 }), { ints: 100 }];
  return writeDump({
    classes: [
      { name: "Named", references: ["name"] },
      { name: "Item", base: "Named", references: ["sizes"], statics: { PRICES: 25 } },
      { name: "Spare" },
    ],
    objects: [...items, ...arrays, { class: "Spare", references: [] }],
  });
}
