/** Chooses among overloads (JLS 15.12.2) without looking inside lambdas, so that each body is resolved only once. */
import { Flag } from "../../syntax/flags";
import { hasFlag } from "./class-symbol";
import { mentions } from "./inference";
import { functionType, type Candidate } from "./members";
import { asSuper, isLooselyConvertible, isOpen, isSubtype } from "./subtyping";
import type { Origin } from "./symbol-table";
import { erase, erasedName, PRIMITIVE, type Type } from "./types";

/** What can be seen of a lambda or method reference from outside. */
export interface FunctionShape {
  kind: "function";
  /** Unknown for a method reference. */
  arity?: number;
  fitsVoid: boolean;
  fitsValue: boolean;
}

export type ArgumentType = Type | FunctionShape;

export interface Choice {
  candidate: Candidate;
  /** The parameter type for each argument, with varargs spread. */
  formals: readonly Type[];
  /** Overloads with different results fit equally well, so the call's type is not known. */
  ambiguous: boolean;
}

export function fitsArity({ declaration: { flags, parameters } }: Candidate["method"], count: number): boolean {
  return parameters.length === count || ((flags & Flag.varargs) !== 0 && count >= parameters.length - 1);
}

/** The candidates must fit the number of arguments. */
export function chooseOverload(candidates: Candidate[], args: ArgumentType[], origin: Origin): Choice | undefined {
  const choice = (candidate: Candidate, formals: readonly Type[]): Choice => ({ candidate, formals, ambiguous: false });
  const [first] = candidates;
  if (candidates.length === 1 && !hasFlag(first.method, Flag.varargs)) return choice(first, first.parameters);

  const fixed = candidates
    .filter(({ parameters }) => parameters.length === args.length)
    .map((each) => choice(each, each.parameters));
  const spread = candidates
    .filter(({ method }) => hasFlag(method, Flag.varargs))
    .map((each) => choice(each, spreadFormals(each.parameters, args.length)));
  const loosely = (type: Type, to: Type): boolean => isLooselyConvertible(type, to, origin);
  for (const [choices, converts] of [
    [fixed, isSubtype],
    [fixed, loosely],
    [spread, loosely],
  ] as const) {
    const applicable = choices.filter(({ formals }) =>
      args.every((arg, index) => accepts(formals[index], arg, converts)),
    );
    if (applicable.length > 0) return mostSpecific(applicable, args);
  }
  // Nothing fits, so a type here is only roughly known. That is no matter where all overloads agree.
  const all = [...fixed, ...spread];
  return all[0] && { ...all[0], ambiguous: !haveSameResult(all) };
}

/** One more than the arguments where there are none to spread, so that `f(int...)` can be compared with `f(long...)`. */
function spreadFormals(parameters: readonly Type[], count: number): Type[] {
  const last = parameters[parameters.length - 1];
  const element = last?.kind === "array" ? last.element : last;
  return Array.from({ length: Math.max(count, parameters.length) }, (_, at) =>
    at < parameters.length - 1 ? parameters[at] : element,
  );
}

function accepts(formal: Type, arg: ArgumentType, converts: (type: Type, to: Type) => boolean): boolean {
  if (arg.kind !== "function") return converts(arg, formal) && argumentsMayMatch(arg, formal);
  if (formal.kind === "unknown" || isOpen(formal)) return true;
  const wanted = functionType(formal);
  if (!wanted || (arg.arity ?? wanted.parameters.length) !== wanted.parameters.length) return false;
  return wanted.result === PRIMITIVE.void ? arg.fitsVoid : arg.fitsValue;
}

/** Tells `f(List<Node>)` from `f(Collection<String>)`, where erasures alone would not. */
function argumentsMayMatch(arg: Type, formal: Type): boolean {
  if (formal.kind !== "class" || formal.args.length === 0) return true;
  const seenAs = asSuper(arg, formal.symbol.name);
  if (seenAs?.args.length !== formal.args.length) return true;
  return formal.args.every((wanted, index) => {
    const given = seenAs.args[index];
    const bound = wanted.kind === "wildcard" ? wanted.upper : wanted;
    return bound?.kind !== "class" || given.kind === "wildcard" || isSubtype(given, bound);
  });
}

function mostSpecific(choices: Choice[], args: ArgumentType[]): Choice {
  const isAtLeastAsSpecific = (a: Choice, b: Choice): boolean =>
    a.formals.every(
      (formal, index) => index >= b.formals.length || isMoreSpecific(formal, b.formals[index], args[index]),
    );
  const best = choices.filter((a) => !choices.some((b) => isAtLeastAsSpecific(b, a) && !isAtLeastAsSpecific(a, b)));
  const rivals = args.some(({ kind }) => kind === "unknown") ? choices : best;
  // Where both are as specific by erasure, one that needs no inference is the more exact.
  const winner = best.find(({ candidate }) => candidate.variables.length === 0) ?? best[0] ?? choices[0];
  return { ...winner, ambiguous: !haveSameResult(rivals) };
}

function isMoreSpecific(a: Type, b: Type, arg: ArgumentType | undefined): boolean {
  if (isSubtype(mentions(a, isOpen) ? erase(a) : a, b)) return true;
  if (arg?.kind !== "function") return false;
  const [resultA, resultB] = [functionType(a)?.result, functionType(b)?.result];
  return resultA !== undefined && resultA !== PRIMITIVE.void && resultB === PRIMITIVE.void;
}

function haveSameResult(choices: Choice[]): boolean {
  return new Set(choices.map(({ candidate }) => erasedName(candidate.result))).size === 1;
}
