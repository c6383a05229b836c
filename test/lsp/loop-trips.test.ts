import { expect, test } from "vitest";
import { startClient } from "./client";

test("a loop shows the trips of its hint, though its condition runs once more", async () => {
  const document = (await startClient()).open(`class Tree {
    Tree left; int key;
    Tree find(Tree at, int wanted) {
      while (at != null && at.key != wanted) at = at.left; // oopredict: trips 10
      return at;
    }
    Tree leftmost(Tree at) {
      do at = at.left; while (at.key > 0); // oopredict: trips 10
      return at;
    }
    Tree both() { return find(this, 1); }
  }`);
  for (const name of ["f^ind", "l^eftmost", "b^oth"]) expect(await document.hoverText(name)).toContain(")×10");
});
