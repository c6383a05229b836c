/** Describes the method that a call names, so that chains can follow it later. */
import { Flag } from "../../syntax/flags";
import type { Callee, CallValue } from "../resolved";
import { type ClassSymbol, hasFlag, type MethodSymbol } from "../types/class-symbol";
import { classesOf } from "../types/members";
import { erasedName, type Type } from "../types/types";
import type { Env } from "./context";
import { threadRole } from "./thread-roles";

function isVariable(type: Type): boolean {
  return type.kind === "array" ? isVariable(type.element) : type.kind === "variable";
}

function describe(method: MethodSymbol, from: ClassSymbol, isVirtual: boolean, env: Env): Callee {
  const { callees } = env.method.owner.unit;
  const { name } = method.declaration;
  const key = `${from.id} ${isVirtual} ${method.owner.name} ${name} ${method.owner.methods.get(name)?.indexOf(method)}`;
  let callee = callees.get(key);
  if (!callee) {
    const parameters = method.signature.parameters.map(
      (type) => (isVirtual && isVariable(type) ? "*" : "") + erasedName(type),
    );
    const role = threadRole(method, from);
    callee = { classId: from.id, name, parameters, isVirtual, inLibrary: !from.origin.unit, role };
    callees.set(key, callee);
  }
  return callee;
}

export function directCallee(method: MethodSymbol | undefined, env: Env): Callee | undefined {
  return method && describe(method, method.owner, false, env);
}

export function calleeOn(receiver: Type | undefined, method: MethodSymbol | undefined, env: Env): Callee | undefined {
  if (!method || !receiver || hasFlag(method, Flag.static | Flag.private | Flag.final))
    return directCallee(method, env);
  const from = classesOf(receiver, env.scope.origin).find(({ symbol }) => symbol.ancestry.types.has(method.owner.name));
  return describe(method, from?.symbol ?? method.owner, true, env);
}

const REPEATS = /^(forEach.*|removeIf|replaceAll|sort|setAll|min|max|binarySearch)$/;
const RUNS_ONCE = /^(compute|tryAdvance|doPrivileged|(update|accumulate)AndGet|getAnd(Update|Accumulate))$/;
const MAY_RUN = /^(computeIf(Absent|Present)|merge|requireNonNullElseGet)$/;

/** What the JDK's documentation says of its methods that take a function. The others store it, or run it elsewhere. */
export function howFunctionsRun({ owner, declaration: { name, result } }: MethodSymbol): CallValue["runsFunctions"] {
  if (!owner.name.startsWith("java.")) return undefined;
  if (/^java\.util\.stream\.(\w*Stream|Collectors)$/.test(owner.name)) {
    return "name" in result && /(Stream|Collector)$/.test(result.name) ? "later" : "repeatedly";
  }
  if (owner.name === "java.util.Comparator" && /^(comparing|thenComparing|reversed)/.test(name)) return "later";
  if (REPEATS.test(name)) return "repeatedly";
  if (RUNS_ONCE.test(name)) return "once";
  return MAY_RUN.test(name) || owner.name.startsWith("java.util.Optional") ? "maybe" : undefined;
}
