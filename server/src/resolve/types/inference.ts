/**
 * Infers a call's type arguments. It gathers bounds as JLS 18 does, but trusts that the code compiles:
 * it never checks them against each other.
 */
import { asSuper, box, isOpen, isSubtype, leastUpperBound } from "./subtyping";
import type { Origin } from "./symbol-table";
import { capture, elementType, isRaw, substitute, type ClassType, type Type, type TypeVariable } from "./types";

interface Bounds {
  equal?: Type;
  lower: Type[];
  upper: Type[];
  /** Its declared bounds are being followed, as from `C` to `T` in `<T, C extends List<T>>`. */
  propagating: boolean;
}

/** Recursive bounds such as `T extends Comparable<T>` could otherwise be followed for ever. */
const MAX_DEPTH = 12;

export class Inference {
  private readonly bounds: Map<Type, Bounds>;
  private depth = 0;

  constructor(
    private readonly variables: readonly TypeVariable[],
    private readonly origin: Origin,
  ) {
    this.bounds = new Map(variables.map((variable) => [variable, { lower: [], upper: [], propagating: false }]));
  }

  /** Notes that `sub` is assignable to `sup`. Either side may hold this call's variables. */
  assignable(sub: Type, sup: Type): void {
    if (this.bounds.size === 0 || sub === sup || sub.kind === "null" || this.depth > MAX_DEPTH) return;
    this.depth++;
    if (this.bounds.has(sup)) this.addBound(sup as TypeVariable, "lower", box(sub, this.origin));
    else if (this.bounds.has(sub)) this.addBound(sub as TypeVariable, "upper", box(sup, this.origin));
    else if (sub.kind === "unknown") this.spreadUnknown(sup, sub);
    else if (sup.kind === "array") this.assignableElements(elementType(sub), sup.element);
    else if (sup.kind === "class") this.assignableToClass(sub, sup);
    else if (sup.kind === "variable" && sup.lower) this.assignable(sub, sup.lower);
    this.depth--;
  }

  private assignableElements(sub: Type | undefined, sup: Type): void {
    if (sub && sub.kind !== "primitive") this.assignable(sub, sup);
  }

  private assignableToClass(sub: Type, sup: ClassType): void {
    if (sup.args.length === 0) return;
    const isOwn = sub.kind === "class" && this.mentionsOwn(sub);
    const seenAs = asSuper(sub.kind === "class" && !isOwn ? capture(sub) : sub, sup.symbol.name);
    if (seenAs && !isRaw(seenAs) && !isRaw(sup))
      sup.args.forEach((arg, index) => this.contained(seenAs.args[index], arg));
  }

  /** JLS 4.5.1: one type argument is contained by another. */
  private contained(inner: Type, outer: Type): void {
    if (outer.kind !== "wildcard") return this.same(inner, outer);
    const upper = inner.kind === "wildcard" ? inner.upper : inner;
    const lower = inner.kind === "wildcard" ? inner.lower : inner;
    if (outer.upper && upper) this.assignable(upper, outer.upper);
    if (outer.lower && lower) this.assignable(outer.lower, lower);
  }

  same(a: Type, b: Type): void {
    if (a === b || this.bounds.size === 0) return;
    if (this.bounds.has(a)) this.addBound(a as TypeVariable, "equal", b);
    else if (this.bounds.has(b)) this.addBound(b as TypeVariable, "equal", a);
    else if (a.kind === "array" && b.kind === "array") this.same(a.element, b.element);
    else if (a.kind === "class" && b.kind === "class" && a.args.length === b.args.length) {
      a.args.forEach((arg, index) => this.same(arg, b.args[index]));
    } else if (a.kind === "wildcard" && b.kind === "wildcard") {
      const [left, right] = a.upper ? [a.upper, b.upper] : [a.lower, b.lower];
      if (left && right) this.same(left, right);
    }
  }

  /** What an argument of unknown type would have decided is unknown too, and must not fall back to `Object`. */
  private spreadUnknown(formal: Type, unknown: Type): void {
    for (const variable of this.variables)
      if (mentions(formal, (type) => type === variable)) this.addBound(variable, "lower", unknown);
  }

  private addBound(variable: TypeVariable, side: "equal" | "lower" | "upper", bound: Type): void {
    if (isOpen(bound) && !this.bounds.has(bound)) return;
    const bounds = this.bounds.get(variable)!;
    if (this.mentionsOwn(bound)) return;
    const type = bound.kind === "wildcard" ? (bound.upper ?? bound.lower) : bound;
    if (!type || type.kind === "primitive") return;
    if (side !== "equal") bounds[side].push(type);
    else if (!bounds.equal || bounds.equal.kind === "unknown" || mentions(bounds.equal, isOpen)) bounds.equal = type;
    if (side === "upper" || bounds.propagating) return;
    bounds.propagating = true;
    for (const declared of variable.bounds()) this.assignable(type, declared);
    bounds.propagating = false;
  }

  private mentionsOwn(type: Type): boolean {
    return mentions(type, (part) => this.bounds.has(part));
  }

  private solution(variable: TypeVariable): Type | undefined {
    const { equal, lower, upper } = this.bounds.get(variable)!;
    if (equal && !(lower.length > 0 && mentions(equal, isOpen))) return equal;
    if (lower.length > 0) return lower.reduce((a, b) => leastUpperBound(a, b, this.origin));
    if (upper.length === 0) return undefined;
    const narrowest = upper.reduce((a, b) => (b.kind !== "unknown" && isSubtype(b, a) ? b : a));
    // The declared bound may say more: `<N extends Node> N make()` assigned to `Object`.
    const rest = variable.bounds().filter((bound) => bound.kind === "class" && !isSubtype(narrowest, bound));
    return rest.length > 0 ? { kind: "intersection", members: [...rest, narrowest] } : narrowest;
  }

  /** A type with what is known so far filled in. The other variables stay open, and have their declared bounds. */
  apply(type: Type): Type {
    if (this.bounds.size === 0) return type;
    const substitution = new Map<TypeVariable, Type>();
    for (const variable of this.variables) {
      const solution = this.solution(variable);
      if (solution) substitution.set(variable, solution);
    }
    return substitute(type, substitution);
  }
}

export function mentions(type: Type, test: (type: Type) => boolean): boolean {
  switch (type.kind) {
    case "class":
      return type.args.some((arg) => mentions(arg, test));
    case "array":
      return mentions(type.element, test);
    case "wildcard":
      return [type.upper, type.lower].some((bound) => bound !== undefined && mentions(bound, test));
    case "intersection":
      return type.members.some((member) => mentions(member, test));
    default:
      return test(type);
  }
}

/** A generic class with a fresh variable for each argument. */
export function withOpenArguments(raw: Type): { type: Type; variables: TypeVariable[] } {
  if (raw.kind !== "class") return { type: raw, variables: [] };
  const { typeVariables, thisType } = raw.symbol;
  const variables = typeVariables.map((variable): TypeVariable => ({ ...variable, open: true }));
  return {
    type: substitute(thisType, new Map(typeVariables.map((variable, index) => [variable, variables[index]]))),
    variables,
  };
}
