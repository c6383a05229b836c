/**
 * The outline of a Gradle script, Groovy or Kotlin: its statements and the blocks that they open.
 * A script is a program and is not run, so this reads only what is spelt out.
 */

export interface Statement {
  /** Without comments, and without its block. */
  text: string;
  block: Statement[];
}

const MAX_BLOCK_NESTING = 100;
const COMMENT = String.raw`\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)`;
const LONG_STRING = String.raw`"""[^]*?"""|'''[^]*?'''`;
const STRING = String.raw`"(?:\\.|\$\{[^}\r\n]*\}|\$(?!\{)|[^"\\$\r\n])*"|'(?:\\.|[^'\\\r\n])*'`;
const TOKEN = new RegExp(String.raw`${COMMENT}|${LONG_STRING}|${STRING}|[\w. \t]+|[^]`, "g");
const STRINGS = new RegExp(STRING, "g");

export function parseScript(source: string): Statement[] {
  const tokens = source.matchAll(TOKEN);
  return parseBlock(() => tokens.next().value?.[0], 0);
}

function parseBlock(nextToken: () => string | undefined, depth: number): Statement[] {
  const statements: Statement[] = [];
  let text = "";
  let openBrackets = 0;
  let lastMark = "";
  const finish = (block: Statement[] = []): void => {
    if (text.trim() !== "" || block.length > 0) statements.push({ text: text.trim(), block });
    text = "";
    openBrackets = 0;
  };
  for (let token = nextToken(); token !== undefined && (token !== "}" || depth === 0); token = nextToken()) {
    if (token.startsWith("//") || token.startsWith("/*")) continue;
    if (token === "(" || token === "[") openBrackets++;
    if (token === ")" || token === "]") openBrackets--;
    const endsLine = (token === "\n" || token === "\r") && openBrackets <= 0 && lastMark !== "," && lastMark !== "=";
    if (token === "{" && depth < MAX_BLOCK_NESTING) {
      // The brace may stand on a line of its own.
      if (text.trim() === "" && statements.at(-1)?.block.length === 0) text = statements.pop()!.text;
      finish(parseBlock(nextToken, depth + 1));
    } else if (token === ";" || endsLine) {
      finish();
    } else {
      text += token;
    }
    if (token.trim() !== "") lastMark = token;
  }
  finish();
  return statements;
}

/** Each statement, and those in its block, except where `enter` says no. */
export function flatten(statements: Statement[], enter: (statement: Statement) => boolean = () => true): Statement[] {
  return statements.filter(enter).flatMap((statement) => [statement, ...flatten(statement.block, enter)]);
}

/** The contents of the string literals. */
export function stringsIn(text: string): string[] {
  return (text.match(STRINGS) ?? []).map((literal) => literal.slice(1, -1));
}

export function withoutStrings(text: string): string {
  return text.replace(STRINGS, '""');
}

/** The literals that are given a name: `name = "x"`, `name: 'x'`, `val name: String = "x"`, `extra["name"] = "x"`. */
export function namedStrings(text: string): [name: string, value: string][] {
  return [...text.matchAll(NAMED_STRING)].map(([, name, value]) => [name, value.slice(1, -1)]);
}

const NAMED_STRING = new RegExp(
  String.raw`(?<!\w)(\w+)["']?\]?(?:\s*:\s*String)?\s*(?:[=:]|by\s+extra\()\s*(${STRING})`,
  "g",
);
