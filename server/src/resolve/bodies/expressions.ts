/** Resolves an expression: gives its type, and what evaluating it does. */
import type { ConstantValue } from "../../symbols/declarations";
import type { Conditional, Expression, ExpressionOf } from "../../syntax/ast";
import { constantText, convertConstant, foldBinary, foldUnary } from "../constants";
import { type Comparison, type Condition, effects, NOTHING, type Value } from "../resolved";
import { resolveType } from "../types/scope";
import { box, isSameType, leastUpperBound, promote, unbox } from "../types/subtyping";
import { knownType, type Origin } from "../types/symbol-table";
import { elementType, isClass, NULL, PRIMITIVE, STRING, type Type, UNKNOWN } from "../types/types";
import { prepareCall, resolveConstructorCall } from "./calls";
import { branchEnvs, resolveCondition } from "./conditions";
import { constantOf, describeElements, type Env, type Typed, UNTYPED } from "./context";
import { prepareCreation } from "./creation";
import { resolveLambda, resolveMethodReference } from "./lambdas";
import { fieldOf, resolveName, resolveQualifier, resolveSelf, unknownAccess } from "./names";
import { describeOperand } from "./operands";
import { resolveSwitchExpression } from "./switches";
import { converted, unboxed } from "./unboxing";

/** `target` is the type that the context wants. Lambdas and generic calls take their types from it. */
export function resolveExpression(expression: Expression, env: Env, target?: Type): Typed {
  const { origin } = env.scope;
  switch (expression.kind) {
    case "literal": {
      if (expression.type === "null") return { value: { kind: "null" }, type: NULL };
      const type = expression.type === "String" ? knownType(STRING, origin) : PRIMITIVE[expression.type];
      return { value: { kind: "constant", value: expression.value! }, type };
    }
    case "name":
    case "select":
      return resolveName(expression, env);
    case "this":
    case "super":
      return resolveSelf(expression, env);
    case "call":
      return prepareCall(expression, env).complete(target);
    case "new":
      return prepareCreation(expression, env).complete(target);
    case "constructorCall":
      return { value: resolveConstructorCall(expression, env), type: PRIMITIVE.void };
    case "lambda":
      return resolveLambda(expression, env, target);
    case "methodReference":
      return resolveMethodReference(expression, env, target);
    case "switch":
      return resolveSwitchExpression(expression, env, target);
    case "conditional":
      return conditional(expression, env, target);
    case "classLiteral": {
      const type = knownType("java.lang.Class", origin);
      const named = resolveQualifier(expression.target, env).type;
      const args = [named === PRIMITIVE.void ? knownType("java.lang.Void", origin) : box(named, origin)];
      // `int.class` is `Integer.TYPE`.
      const field = named.kind === "primitive" && args[0].kind === "class" && args[0].symbol.field("TYPE");
      const classLiteral = args[0].kind === "class" ? args[0].symbol.id : undefined;
      return {
        value: field
          ? fieldOf(NOTHING, field, { ...expression, text: "TYPE" }, env)
          : { kind: "other", parts: [], classLiteral },
        type: type.kind === "class" ? { ...type, args } : type,
      };
    }
    case "newArray": {
      const type = expression.type ? resolveType(expression.type, env.scope) : (target ?? UNKNOWN);
      const sizes = expression.sizes.map((size) => unboxed(resolveExpression(size, env), size, env));
      const elements = expression.elements.map((element) =>
        converted(resolveExpression(element, env, elementType(type)), elementType(type), element, env),
      );
      return { value: { kind: "other", parts: [...sizes, ...elements], isNewArray: true }, type };
    }
    case "index": {
      const array = resolveExpression(expression.array, env);
      const index = unboxed(resolveExpression(expression.index, env), expression.index, env);
      const field = describeElements(env.method.owner.unit, array.type);
      // The bracket, which no other access has.
      const at = { start: expression.end - 1, end: expression.end };
      return {
        value: { kind: "element", array: array.value, index, field, at, range: expression },
        type: elementType(array.type) ?? UNKNOWN,
      };
    }
    case "assign":
      return assignment(expression, env);
    case "increment":
      return increment(expression, env);
    case "cast":
      return cast(expression, env);
    case "unary":
      return expression.operator === "!" ? asValue(expression, env) : unary(expression, env);
    case "binary":
      return expression.operator === "&&" || expression.operator === "||"
        ? asValue(expression, env)
        : binary(expression, env);
    case "instanceof":
      return asValue(expression, env);
    case "type":
      return UNTYPED;
    case "broken":
      return unknownAccess(NOTHING, { ...expression, text: "initialiser" }, "it has a syntax error");
  }
}

function folded(constant: ConstantValue | undefined, type: Type, ...parts: Value[]): Typed {
  return { value: constant === undefined ? { kind: "other", parts } : { kind: "constant", value: constant }, type };
}

function asValue(expression: Expression, env: Env): Typed {
  const { condition, constant } = resolveCondition(expression, env);
  // javac needs no branch for the value of a plain `instanceof`.
  if (expression.kind === "instanceof" && condition.kind === "test" && !condition.onTrue) {
    return { value: effects(...condition.operands), type: PRIMITIVE.boolean };
  }
  const value: Value =
    constant === undefined ? { kind: "condition", condition } : { kind: "constant", value: constant };
  return { value, type: PRIMITIVE.boolean };
}

function assignment({ target, value, operator }: ExpressionOf<"assign">, env: Env): Typed {
  const compound = operator !== "=";
  const place = resolveExpression(target, env);
  const assigned = resolveExpression(value, env, compound ? undefined : place.type);
  return {
    value: {
      kind: "assign",
      target: place.value,
      reads: compound ? 1 : 0,
      value: converted(assigned, place.type, value, env),
      operator: compound ? operator.slice(0, -1) : undefined,
    },
    type: place.type,
  };
}

function increment({ operand, prefix, step }: ExpressionOf<"increment">, env: Env): Typed {
  const { value, type } = resolveExpression(operand, env);
  // For `boxed++`, javac reads the old value and then runs `boxed += 1`, even if nothing uses it.
  const reads = !prefix && type.kind !== "primitive" && type.kind !== "unknown" ? 2 : 1;
  return { value: { kind: "assign", target: value, reads, value: NOTHING, operator: step > 0 ? "+" : "-" }, type };
}

function cast({ types, operand }: ExpressionOf<"cast">, env: Env): Typed {
  const members = types.map((type) => resolveType(type, env.scope));
  const type: Type = members.length === 1 ? members[0] : { kind: "intersection", members };
  const isTargeted = operand.kind === "lambda" || operand.kind === "methodReference";
  const inner = resolveExpression(operand, env, isTargeted ? type : undefined);
  const constant = constantOf(inner);
  return constant === undefined
    ? { value: converted(inner, type, operand, env), type }
    : folded(convertConstant(constant, type), type);
}

function unary({ operator, operand }: ExpressionOf<"unary">, env: Env): Typed {
  const inner = resolveExpression(operand, env);
  const type = promote(inner.type) ?? UNKNOWN;
  const constant = constantOf(inner);
  return folded(
    constant === undefined ? undefined : foldUnary(operator, constant, type),
    type,
    unboxed(inner, operand, env),
  );
}

const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">="]);

function binary(expression: ExpressionOf<"binary">, env: Env): Typed {
  const { operator } = expression;
  const left = resolveExpression(expression.left, env);
  const right = resolveExpression(expression.right, env);
  const [a, b] = [constantOf(left), constantOf(right)];
  const isConstant = a !== undefined && b !== undefined;
  const comparesObjects =
    (operator === "==" || operator === "!=") && ![left, right].some(({ type }) => type.kind === "primitive");
  const operands = comparesObjects
    ? [left.value, right.value]
    : [unboxed(left, expression.left, env), unboxed(right, expression.right, env)];
  if (COMPARISONS.has(operator) && !isConstant) {
    const comparison = {
      operator: operator as Comparison["operator"],
      left: describeOperand(expression.left, left),
      right: describeOperand(expression.right, right),
    };
    const condition: Condition = { kind: "test", comparison, operands, at: expression };
    return { value: { kind: "condition", condition }, type: PRIMITIVE.boolean };
  }
  const text = isClass(left.type, STRING) ? left.type : isClass(right.type, STRING) ? right.type : undefined;
  if (text && operator === "+") {
    // Only the start is kept: constants that double each other would otherwise grow without bound.
    const joined = isConstant
      ? (constantText(a, left.type) + constantText(b, right.type)).slice(0, MAX_STRING)
      : undefined;
    return folded(joined, text, left.value, right.value);
  }
  const isShift = operator === "<<" || operator === ">>" || operator === ">>>";
  const operandType = text ?? (isShift ? promote(left.type) : promote(left.type, right.type)) ?? UNKNOWN;
  const type = COMPARISONS.has(operator) ? PRIMITIVE.boolean : operandType;
  const constant = isConstant ? foldBinary(operator, a, b, operandType) : undefined;
  return constant === undefined
    ? { value: { kind: "other", parts: operands, operator }, type }
    : folded(constant, type);
}

/** The longest string constant that a class file can hold. */
const MAX_STRING = 65_535;

function conditional(expression: Conditional, env: Env, target: Type | undefined): Typed {
  const test = resolveCondition(expression.condition, env);
  const [whenTrue, whenFalse] = branchEnvs(test, env);
  const then = resolveExpression(expression.then, whenTrue, target);
  const otherwise = resolveExpression(expression.else, whenFalse, target);
  const type = unify([then.type, otherwise.type], env.scope.origin);
  const [a, b] = [constantOf(then), constantOf(otherwise)];
  if (test.constant !== undefined && a !== undefined && b !== undefined) {
    return folded(convertConstant(test.constant ? a : b, type), type);
  }
  const { question } = expression;
  return {
    value: { kind: "conditional", condition: test.condition, question, then: then.value, else: otherwise.value },
    type,
  };
}

/** The type of a conditional or a switch, from the types of its results. */
export function unify(types: Type[], origin: Origin): Type {
  if (types.length === 0) return UNKNOWN;
  return types.reduce((a, b) => {
    if (isSameType(a, b)) return a;
    const [left, right] = [unbox(a), unbox(b)];
    if (left && right) return left === right ? left : (promote(left, right) ?? UNKNOWN);
    return leastUpperBound(box(a, origin), box(b, origin), origin);
  });
}
