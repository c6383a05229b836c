/** Java's operators on constants (JLS 15.29). An operation that would throw gives no constant. */
import type { ConstantValue } from "../symbols/declarations";
import { isClass, STRING, type Type } from "./types/types";

export function convertConstant(value: ConstantValue, to: Type): ConstantValue | undefined {
  if (to.kind !== "primitive") return typeof value === "string" && isClass(to, STRING) ? value : undefined;
  if (typeof value === "string") return undefined;
  if (typeof value === "boolean" || to.name === "boolean") return typeof value === to.name ? value : undefined;
  switch (to.name) {
    case "double":
      return Number(value);
    case "float":
      return Math.fround(Number(value));
    case "long":
      return toInteger(value, 64);
    case "int":
      return Number(toInteger(value, 32));
    case "short":
      return (Number(toInteger(value, 32)) << 16) >> 16;
    case "byte":
      return (Number(toInteger(value, 32)) << 24) >> 24;
    case "char":
      return Number(toInteger(value, 32)) & 0xffff;
    case "void":
      return undefined;
  }
}

/** JLS 5.1.3: a long wraps, and a floating-point number saturates. */
function toInteger(value: number | bigint, bits: number): bigint {
  if (typeof value === "bigint") return BigInt.asIntN(bits, value);
  const limit = 1n << BigInt(bits - 1);
  if (value >= limit) return limit - 1n;
  return value <= -limit ? -limit : BigInt(Math.trunc(value) || 0);
}

export function foldUnary(operator: string, operand: ConstantValue, type: Type): ConstantValue | undefined {
  if (operator === "+") return convertConstant(operand, type);
  return foldBinary(operator === "-" ? "*" : "^", operand, -1, type);
}

/** `type` is what both operands are promoted to; for a shift, only the left one. */
export function foldBinary(
  operator: string,
  a: ConstantValue,
  b: ConstantValue,
  type: Type,
): ConstantValue | undefined {
  const [left, right] = [convertConstant(a, type), convertConstant(b, type)];
  if (left === undefined || right === undefined) return undefined;
  switch (operator) {
    case "==":
      return left === right;
    case "!=":
      return left !== right;
    case "<":
      return left < right;
    case "<=":
      return left <= right;
    case ">":
      return left > right;
    case ">=":
      return left >= right;
  }
  if (type.kind !== "primitive") return undefined;
  if (type.name === "float" || type.name === "double") {
    const result = floatingPoint(operator, left as number, right as number);
    return result === undefined ? undefined : convertConstant(result, type);
  }
  const result = integral(operator, BigInt(left), BigInt(right), type.name === "long" ? 64 : 32);
  if (result === undefined) return undefined;
  return type.name === "boolean" ? result !== 0n : convertConstant(result, type);
}

function floatingPoint(operator: string, a: number, b: number): number | undefined {
  return { "+": a + b, "-": a - b, "*": a * b, "/": a / b, "%": a % b }[operator];
}

function integral(operator: string, a: bigint, b: bigint, bits: number): bigint | undefined {
  const distance = b & BigInt(bits - 1);
  switch (operator) {
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "*":
      return a * b;
    case "/":
      return b === 0n ? undefined : a / b;
    case "%":
      return b === 0n ? undefined : a % b;
    case "&":
      return a & b;
    case "|":
      return a | b;
    case "^":
      return a ^ b;
    case "<<":
      return a << distance;
    case ">>":
      return a >> distance;
    case ">>>":
      return BigInt.asUintN(bits, a) >> distance;
    default:
      return undefined;
  }
}

export function constantText(value: ConstantValue, type: Type): string {
  return type.kind === "primitive" && type.name === "char" ? String.fromCharCode(value as number) : String(value);
}
