import { expect, test } from "vitest";
import type { Expression, FieldNode } from "../../server/src/syntax/ast";
import { parse } from "./tree";

function expressionOf(code: string): Expression {
  const { unit, problems } = parse(`class T { Object f = ${code}; }`);
  expect(problems).toEqual([]);
  expect(unit.classes[0].members).toHaveLength(1);
  return (unit.classes[0].members[0] as FieldNode).initializer!;
}

/** Spells out the grouping. Any other kind of node shows as its kind. */
function grouped(node: Expression): string {
  switch (node.kind) {
    case "name":
      return node.name.text;
    case "binary":
      return `(${grouped(node.left)} ${node.operator} ${grouped(node.right)})`;
    case "assign":
      return `(${grouped(node.target)} = ${grouped(node.value)})`;
    case "conditional":
      return `(${grouped(node.condition)} ? ${grouped(node.then)} : ${grouped(node.else)})`;
    case "unary":
    case "increment":
    case "cast":
    case "instanceof":
      return `${node.kind}(${grouped(node.operand)})`;
    case "call":
      return `${node.name.text}(${node.args.map(grouped).join(", ")})`;
    default:
      return node.kind;
  }
}

test.each([
  [
    "a || b && c | d ^ e & f == g < h << i + j * k",
    "(a || (b && (c | (d ^ (e & (f == (g < (h << (i + (j * k))))))))))",
  ],
  [
    "a * b + c >> d >= e != f & g ^ h | i && j || k",
    "((((((((((a * b) + c) >> d) >= e) != f) & g) ^ h) | i) && j) || k)",
  ],
  ["a - b - c", "((a - b) - c)"],
  ["a >>> b > c", "((a >>> b) > c)"],
  ["a = b >>>= c ? d : e", "(a = (b = (c ? d : e)))"],
  ["a ? b = c : d ? e : f", "(a ? (b = c) : (d ? e : f))"],
  ["a ? x -> b : y -> c", "(a ? lambda : lambda)"],
  ["a + b instanceof String s && !c", "(instanceof((a + b)) && unary(c))"],
  ["a instanceof List<?> ? b : c", "(instanceof(a) ? b : c)"],
  ["a instanceof final Map<A, B> m == b", "(instanceof(a) == b)"],
  ["a+++b", "(increment(a) + b)"],
  ["(a) - b", "(a - b)"],
  ["(int) -a * b", "(cast(unary(a)) * b)"],
  ["(A) (b) + c", "(cast(b) + c)"],
  ["(int[]) a", "cast(a)"],
  ["(A & B<C>) () -> a", "cast(lambda)"],
  ["(a & b) + c", "((a & b) + c)"],
  ["(a < b) == (c > d)", "((a < b) == (c > d))"],
  ["f(a < b, c > d)", "f((a < b), (c > d))"],
  [
    "f(Map<A, B>::new, int[]::new, A[].class, int.class)",
    "f(methodReference, methodReference, classLiteral, classLiteral)",
  ],
  ["A.<B, C>f(a)", "f(a)"],
])("%s", (code, expected) => expect(grouped(expressionOf(code))).toBe(expected));

test.each([
  ["0xFFFF_FFFF", "int", -1],
  ["0_17", "int", 15],
  ["0b1010L", "long", 10n],
  ["0xdeadL", "long", 57005n],
  ["1e3", "double", 1000],
  ["09.5f", "float", 9.5],
  ["0x.8p1", "double", 1],
  ["'\\''", "char", 39],
  ['"\\101\\s\\\\u0041"', "String", "A \\u0041"],
])("%s", (code, type, value) => expect(expressionOf(code)).toMatchObject({ type, value }));
