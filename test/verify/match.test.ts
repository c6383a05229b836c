import { describe, expect, test } from "vitest";
import { matchMethods } from "../../server/src/profile/match";
import { recordedMethod, sourceMethod } from "./builders";

/** For each source method, the index of its recorded method, or -1. */
function matched(recorded, methods) {
  const matches = matchMethods(recorded, methods);
  return methods.map((method) => recorded.indexOf(matches.get(method)));
}

test("overloads go by their parameters, and a bridge matches nothing", () => {
  const recorded = [
    recordedMethod("get", { parameters: ["int"] }),
    recordedMethod("get"),
    recordedMethod("get", { generated: true }),
  ];
  const methods = [[], ["int"], ["long"]].map((parameters) => sourceMethod("get", { parameters }));
  expect(matched(recorded, [...methods, sourceMethod("get", { class: "U" })])).toEqual([1, 0, -1, -1]);
});

test.each([
  ["a static nested class", "T$N", ["T", "T int"], ["T", "T int"], [0, 1]],
  ["an inner class", "T$N", ["T T int", "T int"], ["int", "T int"], [1, 0]],
  ["an enum", "T", ["java.lang.String int", "java.lang.String int int"], ["int", ""], [1, 0]],
  ["a local class", "T$1L", ["T long", "T long long"], ["long", ""], [1, 0]],
  ["an anonymous class", "T$1", ["T int long"], [""], [0]],
  ["a class that has gained a parameter", "T", ["int"], ["int long"], [-1]],
  ["a class that has lost a parameter", "T", ["long int"], ["int"], [-1]],
])("the constructors of %s", (_, name, compiled, written, expected) => {
  const signature = (text) => ({ class: name, parameters: text.split(" ").filter(Boolean) });
  const recorded = compiled.map((text) => recordedMethod("<init>", signature(text)));
  const methods = written.map((text) => sourceMethod("<init>", signature(text)));
  expect(matched(recorded, methods)).toEqual(expected);
});

describe("lambdas", () => {
  const body = (name, lines, parameters = []) =>
    recordedMethod(`lambda$${name}`, { parameters, events: lines.map((line) => ({ line, kind: "get", field: 0 })) });
  const lambda = (name, line, endLine = line, parameters = []) =>
    sourceMethod(`lambda$${name}`, { line, endLine, parameters });

  test.each([0, 2, 40, -7])("numbered through the class, inner first, and moved by %i lines", (shift) => {
    const recorded = [body("f$0", [8]), body("g$1", [12]), body("g$2", [11, 12, 13]), body("g$3", [16])];
    const methods = [
      lambda("f$0", 8 + shift),
      lambda("g$0", 10 + shift, 14 + shift),
      lambda("g$1", 12 + shift),
      lambda("g$2", 16 + shift),
    ];
    expect(matched(recorded, methods)).toEqual([0, 2, 1, 3]);
  });

  test("moved apart", () => {
    expect(matched([body("f$0", [5]), body("f$1", [6])], [lambda("f$0", 5), lambda("f$1", 30)])).toEqual([0, 1]);
  });

  test("on one line, they go by their parameters and then by order", () => {
    const recorded = [body("f$0", [5], ["T", "long"]), body("f$1", [5], ["int"]), body("f$2", [5], ["int"])];
    const methods = [lambda("f$0", 5, 5, ["int"]), lambda("f$1", 5, 5, ["long"]), lambda("f$2", 5, 5, ["int"])];
    expect(matched(recorded, methods)).toEqual([1, 0, 2]);
  });

  test("a method reference that became a lambda is passed over, and a body without events is still found", () => {
    const recorded = [body("f$0", [3]), body("f$1", []), body("f$2", [7])];
    expect(matched(recorded, [lambda("f$0", 5), lambda("f$1", 7)])).toEqual([1, 2]);
  });

  test("as javac 8 and the Eclipse compiler name them, and serializable ones", () => {
    const recorded = [body("null$0", [6]), body("f$1", [5, 7]), body("2", [20]), body("h$7c1f3a9e$1", [30])];
    const methods = [lambda("f$0", 4, 8), lambda("f$1", 6), lambda("g$0", 20), lambda("h$0", 30)];
    expect(matched(recorded, methods)).toEqual([1, 0, 2, 3]);
  });
});
