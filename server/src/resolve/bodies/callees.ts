/** Describes the method that a call names, so that chains can follow it later. */
import { type FunctionRuns, howFunctionsRun } from "../../jdk/callbacks";
import { threadRole } from "../../jdk/threads";
import { Flag } from "../../syntax/flags";
import type { Callee } from "../resolved";
import { type ClassSymbol, hasFlag, type MethodSymbol } from "../types/class-symbol";
import { classesOf } from "../types/members";
import { erasedName, type Type } from "../types/types";
import type { Env } from "./context";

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
    const role = threadRole(method.owner.name, name, from.ancestry.types);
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

export function functionRunsOf({ owner, declaration: { name, result } }: MethodSymbol): FunctionRuns | undefined {
  return howFunctionsRun(owner.name, name, "name" in result ? result.name : "");
}
