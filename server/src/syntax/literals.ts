import type { Literal } from "./ast";
import type { Token } from "./token";

const ESCAPES: Record<string, number | undefined> = { b: 8, t: 9, n: 10, f: 12, r: 13, s: 32 };

export function literalOf({ kind, text, start, end }: Token): Literal {
  const literal = (type: Literal["type"], value: Literal["value"]): Literal => ({
    kind: "literal",
    type,
    value,
    start,
    end,
  });
  if (kind === "null") return literal("null", undefined);
  if (kind === "true" || kind === "false") return literal("boolean", kind === "true");
  if (kind === "character") return literal("char", unescape(text.slice(1, -1)).charCodeAt(0));
  // A text block keeps its indentation: a string's value only ever decides a constant `==`.
  if (kind === "string") return literal("String", unescape(text.slice(1, -1)));

  const digits = text.replaceAll("_", "").toLowerCase();
  const isHex = digits.startsWith("0x");
  if (isHex ? /[.p]/.test(digits) : !digits.startsWith("0b") && /[.efd]/.test(digits)) {
    const value = isHex ? hexFloat(digits) : parseFloat(digits);
    return digits.endsWith("f") ? literal("float", Math.fround(value)) : literal("double", value);
  }
  const integer = digits.replace(/l$/, "").replace(/^0(?=[0-7]+$)/, "0o");
  if (Number.isNaN(Number(integer))) return literal("int", 0);
  return digits.endsWith("l")
    ? literal("long", BigInt.asIntN(64, BigInt(integer)))
    : literal("int", Number(integer) | 0);
}

function unescape(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\(?:([0-3]?[0-7]{1,2})|(.))/gs, (_, octal: string | undefined, letter: string) =>
    String.fromCharCode(octal ? parseInt(octal, 8) : (ESCAPES[letter] ?? letter.charCodeAt(0))),
  );
}

function hexFloat(digits: string): number {
  const [mantissa, exponent] = digits.slice(2).split("p");
  const [whole, fraction = ""] = mantissa.split(".");
  return parseInt(whole + fraction, 16) * 2 ** (parseInt(exponent, 10) - 4 * fraction.length);
}
