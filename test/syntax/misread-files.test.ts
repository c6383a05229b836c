/** Valid Java that java-parser by itself refuses, misreads in silence, or takes minutes over. */
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { projectRoot } from "../../server/tools/support/tools";
import { named, nodesOfKind, parse } from "./tree";

const folder = path.join(projectRoot, "test/fixtures/parser");
const minus = (left: string, right: string) => ({ operator: "-", left: named(left), right: named(right) });
const guardedByC = [{ cases: [{ patterns: [named("s")], guard: named("c"), arrow: true }, { isDefault: true }] }];
const label = (constant: object) => [{ cases: [{ constants: [constant], arrow: true }, { isDefault: true }] }];

/** For each file, all its nodes of some kind. */
const EXPECTED: Record<string, [kind: string, nodes: object[]]> = {
  array_creation_annotated_dims: [
    "newArray",
    [{ sizes: [{ value: 1 }], type: { element: { element: { name: "int" } } } }],
  ],
  case_refcast_const: ["switch", label({ kind: "cast", operand: named("K") })],
  case_ternary: ["switch", label({ kind: "conditional", then: named("K"), else: named("L") })],
  ctrlz: ["class", [{ ...named("T"), members: [] }]],
  ctx_non_minus_sealedX: ["binary", [minus("non", "sealedX")]],
  flex_ctor_generic: ["constructorCall", [{ keyword: "this", args: [{ value: "" }] }]],
  guard_ident: ["switch", guardedByC],
  guard_paren: ["switch", guardedByC],
  hexfloat_underscore: ["literal", [{ type: "double", value: 2 + 0xff / 2 ** 15 }]],
  import_module: ["module", [{ name: "java.base" }]],
  qualified_super_paren: ["constructorCall", [{ keyword: "super", outer: { kind: "cast", operand: named("t") } }]],
  qualified_super_primary: ["constructorCall", [{ keyword: "super", outer: { kind: "new" } }]],
  silent_escaped_newline: ["field", [named("z"), { ...named("y"), initializer: named("z") }]],
  silent_hexfloat: ["literal", [{ type: "double", value: 4 - 2 ** -31 }]],
  silent_nested_record: ["record", [{ ...named("R"), components: [named("a")] }]],
  silent_non_sealed: ["binary", [minus("non", "sealed")]],
  silent_yield_identifier: ["yield", [{ value: named("a") }]],
  slow_nested_casts: ["call", Array(12).fill({ ...named("g"), target: { kind: "cast", types: [{ name: "T" }] } })],
  u2028_in_string: ["literal", [{ value: "a\u2028b" }]],
  unicode_escape_backslash: ["literal", [{ type: "char", value: 92 }]],
  unicode_escape_ident: ["variables", [{ variables: [{ name: { text: "abc", start: 75, end: 83 } }] }]],
  unicode_escape_keyword: ["if", [{ condition: named("c") }]],
  unicode_new_letter: ["variables", [{ variables: [named("\u{1E4D0}")] }]],
};

test.each(readdirSync(folder).filter((file) => file.endsWith(".java")))("%s", (file) => {
  const [kind, nodes] = EXPECTED[path.basename(file, ".java")];
  const { unit, problems } = parse(readFileSync(path.join(folder, file), "utf8"));
  expect(problems).toEqual([]);
  expect(nodesOfKind(unit, kind)).toMatchObject(nodes);
});
