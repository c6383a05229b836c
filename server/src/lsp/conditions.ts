/** Finds the condition that an operator or keyword stands for. Names are left to the hovers of fields and of Java. */
import type { ConditionOdds, Position, Span } from "../protocol/report";

/** Literals and longer operators are matched only so that nothing inside them is. */
const TOKENS = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|->|<<|>>>?|[=!<>]=|[<>()[\]]|(?<![\w$])instanceof(?![\w$])/g;
const COMPARISON = /^(?:[=!<>]=|[<>]|instanceof)$/;
const KEYWORD_BEFORE = /((?<![\w$])(?:if|while)|&&|\|\|)[\s(!]*$/;

/** The comparison outside all brackets. */
function comparisonIn(text: string): { index: number; length: number } | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    if (token === "(" || token === "[") depth++;
    else if (token === ")" || token === "]") depth--;
    else if (depth === 0 && COMPARISON.test(token)) return { index, length: token.length };
  }
  return undefined;
}

/** Its comparison, the `if`, `while`, `&&` or `||` before it, and the `?` after it. */
function signsOf({ line, column, length }: Span, lineText: string): Span[] {
  const [start, end] = [column - 1, column - 1 + length];
  const comparison = comparisonIn(lineText.slice(start, end));
  const keyword = KEYWORD_BEFORE.exec(lineText.slice(0, start));
  const question = /^[\s)]*\?/.exec(lineText.slice(end));
  return [
    comparison && { line, column: column + comparison.index, length: comparison.length },
    keyword && { line, column: keyword.index + 1, length: keyword[1].length },
    question && { line, column: end + question[0].length, length: 1 },
  ].flatMap((sign) => sign ?? []);
}

export function conditionAt(
  conditions: ConditionOdds[],
  lineText: string,
  { line, column }: Position,
): { condition: ConditionOdds; sign: Span } | undefined {
  return conditions
    .filter((condition) => condition.line === line)
    .flatMap((condition) => signsOf(condition, lineText).map((sign) => ({ condition, sign })))
    .find(({ sign }) => sign.column <= column && column < sign.column + sign.length);
}
