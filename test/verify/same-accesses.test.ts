import { expect, test } from "vitest";
import { changedAccessesIn } from "../../server/src/verify/same-accesses";
import { accessEvents, chain, field, recordedMethod, recording, sourceMethod } from "./builders";

/** The source stores the constant `a`. */
function changesIn(name: string, ran: string, scored: "memory" | "references" = "memory") {
  const run = recording({ fields: [field("a", { kind: "static" }), field("b", { kind: "static", type: "int" })] });
  const source = sourceMethod(name, chain({ 1: 1 }, [scored === "memory" ? "a=" : "", { exit: 1 }]));
  return changedAccessesIn(run, scored)(source, recordedMethod(name, { events: accessEvents(ran) }));
}

test("an enum that an older javac compiled does not count as edited", () => {
  expect(changesIn("<clinit>", "a= a")).toEqual({ added: [], removed: [] });
});

test("another static that is no longer read does, where statics are scored", () => {
  expect(changesIn("<clinit>", "a= b").removed).toEqual(["get T.b"]);
  expect(changesIn("other", "a= a").removed).toEqual(["get T.a"]);
  expect(changesIn("other", "a= a", "references").removed).toEqual([]);
});
