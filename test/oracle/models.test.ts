import { expect, test } from "vitest";
import { isModelVariable } from "../../server/src/jdk/models";
import { disagreements } from "../../server/tools/models/agreement";
import { chain, sourceMethod } from "../verify/builders";

/** It reads a, then mostly b, then c. */
const model = sourceMethod("m", chain({ 1: 1 }, ["a", { 2: 0.9, 3: 0.1 }], ["b", { 3: 1 }], ["c", { exit: 1 }]));
for (const access of model.states.flatMap(({ accesses }) => accesses)) access.type = "T";

const run = (text: string) =>
  text.split(" ").map((word) => {
    if (word === "?") return "hidden" as const;
    return { key: `${word.endsWith("=") ? "put" : "get"} T.${word[0]}`, type: "T", isStatic: false };
  });

test.each([
  ["the same accesses", "a b c", []],
  ["more of the same", "a a b a c c", []],
  ["one through a handle", "a ? c", []],
  ["the state of an object that it has made", "a d= d b c", []],
  ["another order", "c b a", ["no path has only real accesses, in their order"]],
  ["a load that the model lacks", "a b d c", ["missing get T.d"]],
  ["a usual load that is not made", "a c", ["extra get T.b"]],
])("a model against a run with %s", (_, real, expected) => {
  expect(disagreements(model, run(real), [])).toEqual(expected);
});

test("a library's field is no model's variable for starting with an underscore", () => {
  expect(isModelVariable({ name: "_list", classId: "java.util.ArrayList$Itr" })).toBe(true);
  expect(isModelVariable({ name: "_index", classId: "com.fasterxml.jackson.core.JsonStreamContext" })).toBe(false);
});
