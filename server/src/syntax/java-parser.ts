/**
 * The only file that knows java-parser's internals, which is why its version is pinned. It runs java-parser's grammar
 * over our tokens, and builds our tree as rules finish. That avoids its lexer, which can hang, and its concrete tree,
 * which takes 5 KB a line.
 */
import { lexAndParse } from "java-parser";
import { LimitExceeded, LIMITS } from "../protocol/limits";
import { Cursor, unexpected, type Token } from "./token";

/** Hooks by the name of a grammar rule. */
export interface GrammarHooks {
  /** Builds one node from what the rule matched. A rule with no reducer leaves its parts to its parent. */
  reducers: Record<string, (parts: unknown[]) => unknown>;
  /** Reads the rule in the grammar's place. */
  readers: Record<string, (cursor: Cursor) => unknown>;
  /** Picks an alternative of the rule's first `OR`, or with `rule.2` of its `OR2`. */
  decisions: Record<string, (cursor: Cursor) => number | undefined>;
}

interface TokenType {
  tokenTypeIdx: number;
  PATTERN?: unknown;
}

interface Rule {
  ruleName: string;
  originalGrammarAction: (this: Internals, argument?: unknown) => void;
}

interface Internals {
  tokensMap: Record<string, TokenType>;
  fullRuleNameToShort: Record<string, number>;
  lookAheadFuncsCache: Map<number, unknown>;
  tokenMatcher(token: Token, type: TokenType): boolean;
}

/** Chevrotain keys a decision by its rule, this bit and its occurrence. */
const ALTERNATION = 1 << 8;

/** Our token kinds that aren't spelled out in a pattern of java-parser, or that stand in for another. */
const TOKEN_NAMES = {
  name: "Identifier",
  super: "Identifier",
  number: "DecimalLiteral",
  character: "CharLiteral",
  string: "StringLiteral",
  "<<": "Star",
  end: "EOF",
};

export function createParser(hooks: GrammarHooks): (rule: string, tokens: Token[]) => unknown[] {
  // Asked to start at `valueOf`, the library hands back its parser.
  const parser = lexAndParse("", "valueOf").cst as unknown as Internals & Record<string, Rule>;
  const tokenTypes = new Map(Object.values(parser.tokensMap).map((type) => [type.PATTERN, type]));
  for (const [kind, name] of Object.entries(TOKEN_NAMES)) tokenTypes.set(kind, parser.tokensMap[name]);

  const rules = new Map(
    Object.entries(parser.fullRuleNameToShort).map(([name, key]) => {
      const nests =
        name === "statement" ||
        name === "expression" ||
        name === "primary" ||
        name === "variableInitializer" ||
        name === "pattern";
      const [read, reduce] = [hooks.readers[name], hooks.reducers[name]] as const;
      return [parser[name], { key, read, reduce, nests, match: parser[name].originalGrammarAction }];
    }),
  );
  let cursor = new Cursor([], 0);
  let parts: unknown[] = [];
  let ruleKey = 0;
  let depth = 0;

  function runRule(rule: Rule, _occurrence?: number, options?: { ARGS: unknown[] }): void {
    const { key, read, reduce, nests, match } = rules.get(rule)!;
    if (read) return void parts.push(read(cursor));
    // An expression in parentheses passes through two of the counted rules.
    if (nests && ++depth > 2 * LIMITS.nesting) throw new LimitExceeded("nesting", "levels of nesting");
    const outerKey = ruleKey;
    const first = parts.length;
    ruleKey = key;
    match.call(parser, options?.ARGS[0]);
    ruleKey = outerKey;
    if (nests) depth--;
    const isBareNode = parts.length === first + 1 && PASS_THROUGH.has(key);
    if (reduce && !isBareNode) parts.push(reduce(parts.splice(first)));
  }

  const PASS_THROUGH = new Set(
    ["conditionalExpression", "binaryExpression", "unaryExpression", "unaryExpressionNotPlusMinus"].map(
      (name) => parser.fullRuleNameToShort[name],
    ),
  );

  Object.assign(Object.getPrototypeOf(parser), {
    subruleInternal: runRule,
    consumeInternal(type: TokenType): void {
      const token = cursor.peek();
      if (!parser.tokenMatcher(token, type)) throw unexpected(token);
      parts.push(token);
      cursor.index++;
    },
    raiseNoAltException(): never {
      throw unexpected(cursor.peek());
    },
    LA: (ahead: number): Token => cursor.peek(ahead - 1),
    getLexerPosition: (): number => cursor.index,
    getLastExplicitRuleShortName: (): number => ruleKey,
  });

  for (const [name, decide] of Object.entries(hooks.decisions)) {
    const [rule, occurrence = 0] = name.split(".");
    parser.lookAheadFuncsCache.set(parser.fullRuleNameToShort[rule] | ALTERNATION | +occurrence, () => decide(cursor));
  }

  return (rule, tokens) => {
    for (const token of tokens) {
      const type = tokenTypes.get(token.kind);
      if (!type) throw unexpected(token);
      token.tokenType = type;
      token.tokenTypeIdx = type.tokenTypeIdx;
    }
    [cursor, parts, depth] = [new Cursor(tokens, 0), [], 0];
    runRule(parser[rule]);
    if (!cursor.at("end")) throw unexpected(cursor.peek());
    return parts;
  };
}
