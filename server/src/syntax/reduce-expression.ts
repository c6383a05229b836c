/** Builds expressions from what java-parser's rules matched. */
import type { Block, Expression, ExpressionOf, Lambda, New, Pattern, Range, StatementOf, Variable } from "./ast";
import type { TypePart } from "./decisions";
import type { GrammarHooks } from "./java-parser";
import { literalOf } from "./literals";
import { after, isToken, nodes, spanning, type Parts } from "./parts";
import { withDimensions } from "./read-type";
import { nameOf, rangeOf, SyntaxProblem, Token } from "./token";
import type { NamedRef, TypeRef } from "./type-ref";

const PRECEDENCE = new Map(
  ["||", "&&", "|", "^", "&", "== !=", "< > <= >= instanceof", "<< >> >>>", "+ -", "* / %"].flatMap((level, rank) =>
    level.split(" ").map((operator): [string, number] => [operator, rank]),
  ),
);

/** java-parser gives a flat list of operands and operators. */
function binary(parts: Parts): Expression {
  let index = 0;
  const climb = (lowest: number): Expression => {
    let left = parts[index++] as Expression;
    while (index < parts.length) {
      const operator = (parts[index] as Token).text;
      const rank = PRECEDENCE.get(operator);
      if (rank !== undefined && rank < lowest) break;
      index++;
      const { start } = left;
      if (operator === "instanceof") {
        const test = parts[index++] as (Pattern & Range) | TypePart;
        const pattern: Pattern = test.kind === "type" ? { kind: "typePattern", type: test.type } : test;
        left = { kind: "instanceof", operand: left, pattern, start, end: test.end };
      } else if (rank === undefined) {
        const value = parts[index++] as Expression;
        left = { kind: "assign", operator, target: left, value, start, end: value.end };
      } else {
        const right = climb(rank + 1);
        left = { kind: "binary", operator, left, right, start, end: right.end };
      }
    }
    return left;
  };
  return climb(0);
}

function unary(parts: Parts): Expression {
  const core = parts.findIndex((part) => !(part instanceof Token));
  let operand = parts[core] as Expression;
  for (const { kind, end } of parts.slice(core + 1) as Token[]) {
    operand = { kind: "increment", step: kind === "++" ? 1 : -1, prefix: false, operand, start: operand.start, end };
  }
  for (const { kind, start } of (parts.slice(0, core) as Token[]).reverse()) {
    const { end } = operand;
    operand =
      kind === "++" || kind === "--"
        ? { kind: "increment", step: kind === "++" ? 1 : -1, prefix: true, operand, start, end }
        : { kind: "unary", operator: kind, operand, start, end };
  }
  return operand;
}

function primary(parts: Parts): Expression {
  const first = parts[0] as Expression | Token;
  let result: Expression = first instanceof Token ? { kind: "this", start: first.start, end: first.end } : first;
  let typeArguments: TypeRef[] | undefined;
  for (let index = 1; index < parts.length; index++) {
    const suffix = parts[index] as Parts;
    result = withSuffix(result, suffix, typeArguments);
    typeArguments = Array.isArray(suffix[1]) ? (suffix[1] as TypeRef[]) : undefined;
  }
  return result;
}

function withSuffix(target: Expression, suffix: Parts, typeArguments: TypeRef[] | undefined): Expression {
  const last = suffix[suffix.length - 1] as Token | New;
  const { start } = target;
  const { end } = last;
  if (!(last instanceof Token)) return { ...last, outer: target, start };
  switch ((suffix[0] as Token).kind) {
    case "(":
      return call(target, nodes(suffix), typeArguments, end);
    case "[":
      return { kind: "index", array: target, index: suffix[1] as Expression, start, end };
    case "::":
      return { kind: "methodReference", target, name: nameOf(last), start, end };
  }
  if (last.kind === "class") return { kind: "classLiteral", target, start, end };
  if (last.kind === "this" || last.kind === "super") return { kind: last.kind, qualifier: target, start, end };
  if (last.kind !== "name") throw new SyntaxProblem(rangeOf(last), "Syntax error: a name must follow the dot.");
  return { kind: "select", target, name: nameOf(last), start, end };
}

function call(callee: Expression, args: Expression[], typeArguments: TypeRef[] | undefined, end: number): Expression {
  const { start } = callee;
  switch (callee.kind) {
    case "name":
      return { kind: "call", target: undefined, name: callee.name, typeArguments, args, start, end };
    case "select":
      return { kind: "call", target: callee.target, name: callee.name, typeArguments, args, start, end };
    case "this":
    case "super":
      return { kind: "constructorCall", keyword: callee.kind, outer: callee.qualifier, args, start, end };
    default:
      throw new SyntaxProblem(rangeOf(callee), "Syntax error: this is not a method's name.");
  }
}

function cast(parts: Parts): Expression {
  const operands = nodes<Expression>(parts);
  const operand = operands.pop()!;
  return { kind: "cast", types: (operands as TypePart[]).map(({ type }) => type), operand, ...spanning(parts) };
}

function lambda(parts: Parts): Lambda {
  const arrow = parts[parts.length - 2] as Token;
  const parameters = parts
    .slice(0, -2)
    .filter((part) => !(part instanceof Token) || part.kind === "name")
    .map((part) => (part instanceof Token ? { name: nameOf(part) } : (part as Variable)));
  const body = parts[parts.length - 1] as Expression | Block;
  return { kind: "lambda", parameters, arrow: rangeOf(arrow), body, ...spanning(parts) };
}

/** The type that a declarator gets from its declaration and its own brackets. */
export function declaredType(type: TypeRef, dimensions: number): TypeRef | undefined {
  const isVar = type.kind === "named" && type.name === "var" && !type.qualifier;
  return isVar ? undefined : withDimensions(type, dimensions);
}

function lambdaParameter(parts: Parts): Variable {
  const [{ type }, dimensions = 0] = nodes(parts) as [TypePart, number?];
  const varargs = parts.some((part) => isToken(part, "..."));
  const name = nameOf(parts.find((part) => isToken(part, "name"))!);
  return { name, type: declaredType(type, varargs ? 1 : dimensions) };
}

function creation(parts: Parts): New {
  const { nested, start } = parts[0] as Token;
  const typePart = parts[Array.isArray(parts[1]) ? 2 : 1] as TypePart;
  const args = nodes<Expression>(after(parts, "("));
  const end = nested?.end ?? spanning(parts).end;
  return { kind: "new", type: typePart.type as NamedRef, typeRange: rangeOf(typePart), args, body: nested, start, end };
}

function arrayCreation(parts: Parts): Expression {
  const [element, ...rest] = nodes(parts) as [TypePart, ...(Expression | number)[]];
  const emptyDimensions = rest.find((part) => typeof part === "number") ?? 0;
  const expressions = rest.filter((part) => typeof part !== "number");
  const initializer = typeof rest[0] === "number" ? (expressions.pop() as ExpressionOf<"newArray">) : undefined;
  const type = withDimensions(element.type, Math.min(255, expressions.length + emptyDimensions));
  return { kind: "newArray", type, sizes: expressions, elements: initializer?.elements ?? [], ...spanning(parts) };
}

export const EXPRESSION_REDUCERS: GrammarHooks["reducers"] = {
  literal: ([token]) => literalOf(token as Token),
  primary,
  primarySuffix: (parts) => parts,
  parenthesisExpression: (parts) => Object.assign(parts[1] as Expression, spanning(parts)),
  unaryExpression: unary,
  unaryExpressionNotPlusMinus: unary,
  binaryExpression: binary,
  shiftOperator(parts) {
    const { start, end } = spanning(parts);
    return new Token(">>", ">".repeat(parts.length), start, end);
  },
  conditionalExpression(parts): Expression {
    const [condition, then, otherwise] = nodes<Expression>(parts);
    const question = rangeOf(parts[1] as Token);
    return { kind: "conditional", condition, question, then, else: otherwise, ...spanning(parts) };
  },
  castExpression: cast,
  lambdaExpression: lambda,
  normalLambdaParameter: lambdaParameter,
  unqualifiedClassInstanceCreationExpression: creation,
  arrayCreationExpression: arrayCreation,
  arrayInitializer: (parts): Expression => ({
    kind: "newArray",
    sizes: [],
    elements: nodes(parts),
    ...spanning(parts),
  }),
  typePattern(parts): Pattern & Range {
    const { variables, start, end } = parts[0] as StatementOf<"variables">;
    return { kind: "typePattern", type: variables[0].type, name: variables[0].name, start, end };
  },
  recordPattern(parts): Pattern {
    const [{ type }, ...components] = nodes(parts) as [TypePart, ...Pattern[]];
    return { kind: "recordPattern", type, components, ...spanning(parts) };
  },
};
