/** The entry to `syntax/`: text in, tree and problems out. It never throws on bad Java. */
import { LimitExceeded, LIMITS } from "../protocol/limits";
import { isClassNode, type ClassNode, type CompilationUnit, type Expression, type Member } from "./ast";
import { parseInitializer } from "./body";
import { endOfBrokenMember, memberStart } from "./boundaries";
import { Flag } from "./flags";
import { emptyClass, readImport, readQualifiedName } from "./headers";
import { readHints, type Hints } from "./hints";
import type { Lines } from "./lines";
import { readMember, reportProblem, type MemberReader, type SourceProblem } from "./members";
import { memberHistory, type ParseMemory } from "./reuse";
import { Cursor, SyntaxProblem, unexpected } from "./token";
import { tokenStream } from "./token-stream";

export interface ParsedFile {
  unit: CompilationUnit;
  lines: Lines;
  hints: Hints;
  problems: SourceProblem[];
  /** Pass it to the next parse of the same document. */
  memory: ParseMemory;
}

export interface ParseOptions {
  /** The file's name without `.java`, which names the class of a compact source file. */
  stem: string;
  /** Without bodies, only declarations are read, and many times faster. */
  withBodies: boolean;
  previous?: ParseMemory;
}

export function parseFile(text: string, { stem, withBodies, previous }: ParseOptions): ParsedFile {
  const refusal = refuse(text);
  const stream = tokenStream(refusal ? "" : text);
  const memory: ParseMemory = { text: stream.lines.text, declarations: [] };
  const problems: SourceProblem[] = refusal ? [refusal] : [];
  const history = withBodies ? memberHistory(previous, memory) : undefined;
  const unit = readUnit({ stream, withBodies, problems, history, depth: 0 }, stem);
  return { unit, lines: stream.lines, hints: readHints(stream, problems), problems, memory };
}

function refuse(text: string): SourceProblem | undefined {
  if (text.length > LIMITS.fileSize) {
    return { kind: "limit", start: 0, end: 0, message: new LimitExceeded("fileSize", "characters").message };
  }
  if (!text.slice(0, 8).includes("\0")) return undefined;
  return { kind: "syntax", start: 0, end: 0, message: "Not analysed: it is UTF-16 or binary. Save it as UTF-8." };
}

function readUnit(reader: MemberReader, stem: string): CompilationUnit {
  const cursor = new Cursor(reader.stream.tokens, 0);
  const unit: CompilationUnit = { package: "", imports: [], classes: [] };
  const members: Member[] = [];
  while (!cursor.at("end") && !atModuleDeclaration(cursor)) {
    const first = cursor.index;
    try {
      if (cursor.at("import")) unit.imports.push(readImport(cursor));
      else if (cursor.accept("package")) unit.package = readQualifiedName(cursor);
      else members.push(...readMember(reader, cursor));
    } catch (error) {
      reportProblem(reader, error, cursor.peek());
      cursor.index = endOfBrokenMember(reader.stream, memberStart(reader.stream, first));
    }
  }
  unit.classes = members.filter(isClassNode);
  const loose = members.find((member) => !isClassNode(member));
  if (loose && unit.package === "") unit.classes = [implicitClass(stem, members)];
  else if (loose) reportProblem(reader, new SyntaxProblem(loose, "Syntax error: this is outside any class."), loose);
  return unit;
}

function atModuleDeclaration(cursor: Cursor): boolean {
  return (
    (cursor.atWord("module") || cursor.atWord("open")) && cursor.peek(1).kind === "name" && cursor.peek(2).kind !== "("
  );
}

/** JLS 8.1.8: the class that holds the top-level members of a compact source file. */
function implicitClass(stem: string, members: Member[]): ClassNode {
  const { start } = members[0];
  const node = emptyClass("class", { text: stem, start, end: start }, { flags: Flag.final, annotations: [], start });
  return { ...node, members, end: members[members.length - 1].end, generated: true };
}

/** Reads a field's `constantSource`. */
export function parseConstant(source: string): Expression | undefined {
  const { tokens } = tokenStream(`=${source}`);
  const noClass = (): never => {
    throw unexpected(tokens[0]);
  };
  try {
    return parseInitializer(tokens, 1, tokens.length - 1, { local: noClass, anonymous: noClass });
  } catch (error) {
    if (error instanceof SyntaxProblem || error instanceof LimitExceeded) return undefined;
    throw error;
  }
}
