/**
 * What method calls and `new` share. An invocation is first prepared, which chooses the overload, and then completed
 * with the type that its context wants. Only then are its lambdas resolved: in `sort(nodes, comparing(n -> n.key))`,
 * the type of `n` comes from the outer call.
 */
import type { Expression, Range } from "../../syntax/ast";
import type { CallValue, Value } from "../resolved";
import { Inference, mentions } from "../types/inference";
import { functionType, type Candidate } from "../types/members";
import { chooseOverload, type ArgumentType, type Choice } from "../types/overloads";
import { box, isOpen } from "../types/subtyping";
import { erase, PRIMITIVE, UNKNOWN, type Type } from "../types/types";
import { prepareCall } from "./calls";
import { describeElements, type Env, type Typed } from "./context";
import { prepareCreation } from "./creation";
import { resolveExpression } from "./expressions";
import { functionShape, prepareFunction } from "./lambdas";
import { converted } from "./unboxing";

export interface Operand {
  /** What is known before the context is. */
  type: ArgumentType;
  /** Whether the context can still change its type. */
  isPending: boolean;
  /** For a lambda or method reference: the types that it insists on for its parameters. */
  parameterTypes?: (arity: number) => readonly (Type | undefined)[];
  /** For a lambda or method reference, `results` holds the types that it returns. */
  complete(target: Type | undefined): Typed & { results?: Type[] };
}

type Argument = Operand & { at: Range };
export type Arguments = Pick<CallValue, "args" | "argTypes" | "elements">;

export function settled(typed: Typed): Operand {
  return { type: typed.type, isPending: false, complete: () => typed };
}

function prepareOperand(expression: Expression, env: Env): Operand {
  if (expression.kind === "call") return prepareCall(expression, env);
  if (expression.kind === "new") return prepareCreation(expression, env);
  if (expression.kind === "lambda" || expression.kind === "methodReference") return prepareFunction(expression, env);
  const shape =
    expression.kind === "conditional" ? (functionShape(expression.then) ?? functionShape(expression.else)) : undefined;
  if (!shape) return settled(resolveExpression(expression, env));
  return { type: shape, isPending: true, complete: (target) => resolveExpression(expression, env, target) };
}

function isDeferredByJavac(expression: Expression): boolean {
  if (expression.kind === "new") return expression.type.args?.length === 0;
  if (expression.kind === "call") return !expression.typeArguments;
  return ["lambda", "methodReference", "conditional", "switch"].includes(expression.kind);
}

/**
 * Prepares arguments around the receiver, in the order in which javac attributes them,
 * because that order gives anonymous classes their numbers.
 */
export function prepareOperands<T>(args: Expression[], env: Env, resolveReceiver: () => T): [T, Argument[]] {
  const early = args.map((arg) => (isDeferredByJavac(arg) ? undefined : prepareOperand(arg, env)));
  const receiver = resolveReceiver();
  return [receiver, args.map((at, index) => Object.assign(early[index] ?? prepareOperand(at, env), { at }))];
}

export interface Invocation {
  choice: Choice | undefined;
  type: Type;
  isPending: boolean;
  complete(target: Type | undefined): Arguments & { type: Type };
}

function passed(given: Typed[], operands: Argument[], choice: Choice | undefined, env: Env): Arguments {
  const declared = choice?.candidate.method.signature.parameters ?? [];
  const argTypes = given.map(({ type }, index) => {
    const formal = declared[index] && erase(declared[index]);
    const actual =
      formal?.kind === "class" && operands[index].type.kind !== "function" && erase(box(type, env.scope.origin));
    return actual && actual.kind === "class" && actual.symbol !== formal.symbol ? actual.symbol.id : null;
  });
  return {
    args: given.map((each, index): Value => converted(each, choice?.formals[index], operands[index].at, env)),
    argTypes: argTypes.some(Boolean) ? argTypes : undefined,
    elements: given[0]?.type.kind === "array" ? describeElements(env.method.owner.unit, given[0].type) : undefined,
  };
}

export function invoke(candidates: Candidate[], operands: Argument[], env: Env, typeArguments?: Type[]): Invocation {
  const { origin } = env.scope;
  const choice = chooseOverload(
    candidates,
    operands.map(({ type }) => type),
    origin,
  );
  if (!choice || choice.candidate.variables.length === 0) {
    const type = !choice || choice.ambiguous ? UNKNOWN : choice.candidate.result;
    const given = operands.map((operand, index) => operand.complete(choice?.formals[index] ?? UNKNOWN));
    const { args, argTypes, elements } = passed(given, operands, choice, env);
    return { choice, type, isPending: false, complete: () => ({ args, argTypes, elements, type }) };
  }

  const { candidate, formals } = choice;
  const inference = new Inference(candidate.variables, origin);
  const result = (): Type => (choice.ambiguous ? UNKNOWN : inference.apply(candidate.result));
  if (typeArguments?.length === candidate.variables.length) {
    candidate.variables.forEach((variable, index) => inference.same(variable, typeArguments[index]));
  }
  operands.forEach((operand, index) => learnEarly(inference, operand, formals[index]));
  return {
    choice,
    type: result(),
    isPending: true,
    complete(target) {
      if (target && target !== PRIMITIVE.void && target.kind !== "unknown")
        inference.assignable(candidate.result, target);
      const args: Typed[] = [];
      const waiting = new Set(operands.keys());
      while (waiting.size > 0) {
        const indexes = [...waiting];
        const ready = indexes.filter((index) => !waitsForOthers(operands[index], inference.apply(formals[index])));
        for (const index of ready.length > 0 ? ready : indexes.slice(0, 1)) {
          args[index] = completeOperand(inference, operands[index], formals[index]);
          waiting.delete(index);
        }
      }
      return { ...passed(args, operands, choice, env), type: result() };
    },
  };
}

function learnEarly(inference: Inference, { type, isPending, parameterTypes }: Operand, formal: Type): void {
  if (type.kind !== "function") {
    if (!isPending || !mentions(type, isOpen)) inference.assignable(type, formal);
    return;
  }
  const wanted = functionType(formal)?.parameters ?? [];
  parameterTypes?.(wanted.length).forEach((declared, index) => {
    if (declared && wanted[index]) inference.assignable(wanted[index], declared);
  });
}

/** A lambda waits while other arguments may still decide its parameters' types. */
function waitsForOthers({ type }: Operand, formal: Type): boolean {
  if (type.kind !== "function") return false;
  return functionType(formal)?.parameters.some((parameter) => mentions(parameter, isOpen)) ?? true;
}

function completeOperand(inference: Inference, operand: Operand, formal: Type): Typed {
  const { value, type, results } = operand.complete(operand.isPending ? inference.apply(formal) : undefined);
  if (operand.type.kind !== "function") {
    if (operand.isPending) inference.assignable(type, formal);
    return { value, type };
  }
  const wanted = functionType(formal)?.result;
  if (wanted && wanted !== PRIMITIVE.void) for (const result of results ?? []) inference.assignable(result, wanted);
  return { value, type };
}
