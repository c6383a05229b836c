/** JLS 14.22 on the syntax tree. Pattern scopes and the shapes of lambdas depend on it. */
import type { Statement } from "../../syntax/ast";

function children(statement: Statement): Statement[] {
  switch (statement.kind) {
    case "block":
      return statement.statements;
    case "if":
      return statement.else ? [statement.then, statement.else] : [statement.then];
    case "loop":
    case "forEach":
    case "labeled":
    case "synchronized":
      return [statement.body];
    case "switch":
      return statement.cases.flatMap(({ body }) => body);
    case "try":
      return [
        statement.body,
        ...statement.catches.map(({ body }) => body),
        ...(statement.finally ? [statement.finally] : []),
      ];
    default:
      return [];
  }
}

export function containsStatement(statement: Statement, test: (statement: Statement) => boolean): boolean {
  return test(statement) || children(statement).some((child) => containsStatement(child, test));
}

/** Whether a `break` inside a loop or switch ends that very statement. */
export function isBrokenOutOf(statement: Statement): boolean {
  const breaks = (inner: Statement): boolean => {
    if (inner.kind === "break") return inner.label === undefined;
    return inner.kind !== "loop" && inner.kind !== "forEach" && inner.kind !== "switch" && children(inner).some(breaks);
  };
  return children(statement).some(breaks);
}

export function canCompleteNormally(statement: Statement): boolean {
  switch (statement.kind) {
    case "return":
    case "throw":
    case "yield":
    case "break":
    case "continue":
      return false;
    case "block":
      return statement.statements.length === 0 || canCompleteNormally(statement.statements.at(-1)!);
    case "if":
      return !statement.else || canCompleteNormally(statement.then) || canCompleteNormally(statement.else);
    case "synchronized":
      return canCompleteNormally(statement.body);
    case "labeled": {
      const { body, label } = statement;
      return (
        canCompleteNormally(body) || containsStatement(body, (each) => each.kind === "break" && each.label === label)
      );
    }
    case "loop": {
      const { condition } = statement;
      const isEndless = !condition || (condition.kind === "literal" && condition.value === true);
      return !isEndless || isBrokenOutOf(statement);
    }
    case "try":
      return (
        [statement, ...statement.catches].some(({ body }) => canCompleteNormally(body)) &&
        (!statement.finally || canCompleteNormally(statement.finally))
      );
    case "switch": {
      const { cases } = statement;
      const isExhaustive = cases.some(({ isDefault, patterns }) => isDefault || patterns.length > 0);
      const ends = (cases[0]?.arrow ? cases : cases.slice(-1)).map(({ body }) => body.at(-1));
      return (
        !isExhaustive ||
        isBrokenOutOf(statement) ||
        ends.some((last) => !last || last.kind === "yield" || canCompleteNormally(last))
      );
    }
    default:
      return true;
  }
}
