/** Builds statements from what java-parser's rules matched. */
import type {
  Block,
  Case,
  Catch,
  Expression,
  Loop,
  Name,
  Pattern,
  Range,
  Statement,
  StatementOf,
  Switch,
  Try,
} from "./ast";
import type { TypePart } from "./decisions";
import type { GrammarHooks } from "./java-parser";
import { after, isToken, nodes, spanning, type Parts } from "./parts";
import { declaredType } from "./reduce-expression";
import { nameOf, rangeOf, Token } from "./token";

interface Declarator extends Range {
  name: Name;
  dimensions: number;
  initializer?: Expression;
}

function declarator(parts: Parts): Declarator {
  const dimensions = typeof parts[1] === "number" ? parts[1] : 0;
  const initializer = after(parts, "=")[0] as Expression | undefined;
  return { name: nameOf(parts[0] as Token), dimensions, initializer, ...spanning(parts) };
}

function variables(parts: Parts): Statement {
  const [{ type }, ...declarators] = nodes(parts) as [TypePart, ...Declarator[]];
  const final = isToken(parts[0], "final");
  return {
    kind: "variables",
    variables: declarators.map(({ name, dimensions, initializer }) => ({
      name,
      type: declaredType(type, dimensions),
      final,
      initializer,
    })),
    ...spanning(parts),
  };
}

function evaluation(parts: Parts): Statement {
  const value = parts[0] as Expression;
  return { kind: "expression", value, start: value.start, end: value.end };
}

function jump(parts: Parts): Statement {
  const kind = (parts[0] as Token).kind as "break" | "continue";
  return { kind, label: isToken(parts[1], "name") ? parts[1].text : undefined, ...spanning(parts) };
}

function leaveWithValue(parts: Parts): Statement {
  const kind = (parts[0] as Token).kind as "return" | "throw" | "yield";
  return { kind, value: nodes<Expression>(parts)[0], ...spanning(parts) };
}

function basicFor(parts: Parts): Loop {
  const afterInit = after(parts, ";");
  const update = nodes<Statement>(after(afterInit, ";"));
  const body = update.pop()!;
  const init = nodes<Statement>(parts.slice(0, parts.length - afterInit.length));
  const condition = afterInit[0] instanceof Token ? undefined : (afterInit[0] as Expression);
  return { kind: "loop", init, condition, update, body, ...spanning(parts) };
}

function switchGroup(parts: Parts): Case {
  const colon = parts.findIndex((part) => isToken(part, ":"));
  const label = parts.slice(0, colon);
  const guard = after(label, "when")[0] as Expression | undefined;
  const tests = nodes<Expression | Pattern>(label).filter((test) => test !== guard);
  const isPattern = (test: Expression | Pattern): test is Pattern => test.kind.endsWith("Pattern");
  return {
    constants: tests.filter((test): test is Expression => !isPattern(test)),
    patterns: tests.filter(isPattern),
    guard,
    isDefault: label.some((part) => isToken(part, "default")),
    arrow: (parts[colon] as Token).text === "->",
    body: nodes(parts.slice(colon)),
    ...spanning(label),
  };
}

function tryStatement(parts: Parts): Try {
  const resources = isToken(parts[1], "(") ? nodes<Statement>(parts.slice(0, -after(parts, ")").length)) : [];
  const [body, ...catches] = nodes(parts).slice(resources.length) as [Block, ...Catch[]];
  const finalizer = after(parts, "finally")[0] as Block | undefined;
  if (finalizer) catches.pop();
  return { kind: "try", resources, body, catches, finally: finalizer, ...spanning(parts) };
}

export const STATEMENT_REDUCERS: GrammarHooks["reducers"] = {
  block: (parts): Block => ({ kind: "block", statements: nodes(parts), ...spanning(parts) }),
  variableDeclarator: declarator,
  localVariableDeclaration: variables,
  statementExpression: evaluation,
  expressionStatement: ([statement]) => statement,
  variableAccess: evaluation,
  emptyStatement(parts): Statement {
    const { nested, start, end } = parts[0] as Token;
    return nested ? { kind: "localClass", node: nested, start, end } : { kind: "block", statements: [], start, end };
  },
  labeledStatement: (parts): Statement => ({
    kind: "labeled",
    label: (parts[0] as Token).text,
    body: parts[2] as Statement,
    ...spanning(parts),
  }),
  ifStatement(parts): Statement {
    const [condition, then, otherwise] = nodes(parts) as [Expression, Statement, Statement?];
    const elseKeyword = otherwise && rangeOf(parts[5] as Token);
    return { kind: "if", condition, then, else: otherwise, elseKeyword, ...spanning(parts) };
  },
  assertStatement(parts): Statement {
    const [condition, message] = nodes<Expression>(parts);
    return { kind: "assert", condition, message, ...spanning(parts) };
  },
  switchStatement(parts): Switch {
    const [selector, ...cases] = nodes(parts) as [Expression, ...Case[]];
    return { kind: "switch", selector, cases, ...spanning(parts) };
  },
  switchBlockStatementGroup: switchGroup,
  whileStatement(parts): Loop {
    const [condition, body] = nodes(parts) as [Expression, Statement];
    return { kind: "loop", init: [], condition, update: [], body, ...spanning(parts) };
  },
  doStatement(parts): Loop {
    const [body, condition] = nodes(parts) as [Statement, Expression];
    const closingWhile = rangeOf(parts[2] as Token);
    return { kind: "loop", init: [], condition, update: [], body, closingWhile, ...spanning(parts) };
  },
  basicForStatement: basicFor,
  enhancedForStatement(parts): Statement {
    const [declaration, iterable, body] = nodes(parts) as [StatementOf<"variables">, Expression, Statement];
    return { kind: "forEach", variable: declaration.variables[0], iterable, body, ...spanning(parts) };
  },
  breakStatement: jump,
  continueStatement: jump,
  returnStatement: leaveWithValue,
  throwStatement: leaveWithValue,
  yieldStatement: leaveWithValue,
  synchronizedStatement(parts): Statement {
    const [lock, body] = nodes(parts) as [Expression, Block];
    return { kind: "synchronized", lock, body, ...spanning(parts) };
  },
  tryStatement,
  catchClause(parts): Catch {
    const types = nodes<TypePart>(parts.slice(0, -1)).flatMap((part) => part.type ?? []);
    const name = nameOf(parts.find((part) => isToken(part, "name"))!);
    return { types, name, body: parts[parts.length - 1] as Block, ...spanning(parts.slice(0, -1)) };
  },
};
