/** What is known of an integer that may serve as an index: how far apart its values in different threads are. */
import type { Operator, Term, TermOf } from "../flow/sketch/terms";
import { termsIn } from "../flow/sketch/terms";
import type { Datum, Frame, Loop, Trace } from "./trace";

/** Where a number takes a new value: in each pass of a loop or, with none, in each run of the trace. */
export interface Counting {
  trace: Trace;
  loop: Loop | undefined;
  /** It comes from an atomic counter, so no two threads get the same. */
  isUnique?: true;
}

/** A constant, or a number that goes up in steps of `stride`. With `thread`, it is worked out from a thread's id. */
export type Index = number | { stride: number; per: Counting | "thread" };

function scaled(index: Index, factor: number): Index {
  return typeof index === "number" ? index * factor : { ...index, stride: Math.abs(index.stride * factor) };
}

/** An operand that is not known may change at any time, unless it only limits the range. */
export function calculate(operator: Operator, left: Index | undefined, right: Index | undefined): Index | undefined {
  if (operator === "%" || operator === "&") {
    if (typeof left !== "object" || typeof right === "object") return undefined;
    return operator === "&" && right ? { ...left, stride: Math.max(left.stride, right & -right) } : left;
  }
  if (left === undefined || right === undefined) return undefined;
  if (typeof right !== "number") {
    if (typeof left !== "number" || operator === "<<") return undefined;
    return operator === "*" ? scaled(right, left) : right;
  }
  if (operator === "*" || operator === "<<") return scaled(left, operator === "*" ? right : 2 ** right);
  return typeof left === "number" ? left + (operator === "+" ? right : -right) : left;
}

function strideOf([, name, value]: TermOf<"set">): number | undefined {
  if (!Array.isArray(value) || (value[0] !== "+" && value[0] !== "-")) return undefined;
  const [, left, right] = value;
  const isCounter = Array.isArray(left) && left[0] === "local" && left[1] === name;
  return isCounter && Array.isArray(right) && right[0] === "constant" ? right[1] : undefined;
}

const assignments = new WeakMap<object, TermOf<"set">[]>();

/**
 * A loop is walked once, so the locals that it assigns must stand for all its passes. Without `counting`, the loop is over.
 */
export function generalize(loop: Term & object, { locals }: Frame, counting?: Counting): void {
  if (!assignments.has(loop)) assignments.set(loop, termsIn(loop, "set"));
  const all = assignments.get(loop)!;
  for (const set of all) {
    const old: Datum | undefined = locals.get(set[1]);
    if (!old || (old.index === undefined && !old.cell)) continue;
    const isOnly = all.every((other) => other === set || other[1] !== set[1]);
    const stride = counting && isOnly && typeof old.index === "number" ? strideOf(set) : undefined;
    locals.set(set[1], {
      ...old,
      index: stride ? { stride: Math.abs(stride), per: counting! } : undefined,
      cell: undefined,
    });
  }
}
