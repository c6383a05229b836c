/** Gathers a fix's edits across files, in each file's own line ends and indentation. */
import type { Edit, Fix } from "../protocol/findings";
import type { ClassNode, Member, Range } from "../syntax/ast";
import { tokenize } from "../syntax/tokenize";
import { Blocked, mentions, type SourceFile } from "./sources";

interface Replacement extends Range {
  text: string;
}

interface ImportLine extends Range {
  name: string;
}

export function textOf({ lines }: SourceFile, { start, end }: Range): string {
  return lines.text.slice(start, end);
}

function lineEndOf({ lines }: SourceFile): string {
  return /\r\n?|\n/.exec(lines.text)?.[0] ?? "\n";
}

function lineStart({ lines }: SourceFile, offset: number): number {
  return lines.offset({ line: lines.line(offset), column: 1 });
}

function indentAt(source: SourceFile, offset: number): string {
  return /^[ \t]*/.exec(source.lines.text.slice(lineStart(source, offset), offset))![0];
}

/** The `package` and `import` declarations, in order. A static import's name starts with `static`. */
function headerOf({ lines: { text }, unit }: SourceFile): ImportLine[] {
  const { tokens } = tokenize(text.slice(0, unit.classes[0].start));
  return tokens.flatMap(({ kind, start, end: keywordEnd }, at) => {
    const last =
      kind === "import" || kind === "package" ? tokens.slice(at).find((each) => each.kind === ";") : undefined;
    return last
      ? { start, end: last.end, name: kind === "import" ? text.slice(keywordEnd, last.start).trim() : "" }
      : [];
  });
}

export class Writer {
  private readonly byFile = new Map<SourceFile, Replacement[]>();
  private readonly imported = new Set<string>();

  /** `home` is the finding's file, which alone gets new members and imports. */
  constructor(private readonly home: SourceFile) {
    this.byFile.set(home, []);
  }

  replace(source: SourceFile, { start, end }: Range, text: string): void {
    this.byFile.set(source, [...(this.byFile.get(source) ?? []), { start, end, text }]);
  }

  insert(source: SourceFile, offset: number, text: string): void {
    this.replace(source, { start: offset, end: offset }, text);
  }

  /** A statement's range ends before its semicolon. */
  removeStatement(source: SourceFile, { start, end }: Range): void {
    const semicolon = tokenize(source.lines.text.slice(end)).tokens.find(({ kind }) => kind === ";")!;
    this.remove(source, { start, end: end + semicolon.end });
  }

  /** With its line, if nothing else is on that. */
  private remove(source: SourceFile, range: Range): void {
    const { text } = source.lines;
    const start = lineStart(source, range.start);
    const rest = /^[ \t]*(\r\n?|\n)?/.exec(text.slice(range.end))!;
    const isAlone = text.slice(start, range.start).trim() === "" && rest[1] !== undefined;
    const end = range.end + (isAlone || rest[1] === undefined ? rest[0].length : 0);
    this.replace(source, { start: isAlone ? start : range.start, end }, "");
  }

  /** A name for a new member, which none of the files has. */
  freshName(name: string, sources: Iterable<SourceFile>): string {
    if ([this.home, ...sources].some(({ lines }) => mentions(lines.text, name)))
      throw new Blocked(`The name ${name} is taken`);
    return name;
  }

  /** How the file can name a class, which is imported if need be. */
  classNamed(qualified: string): string {
    const { home, imported } = this;
    const dot = qualified.lastIndexOf(".");
    const simple = qualified.slice(dot + 1);
    const { imports } = home.unit;
    const single = imports.find(({ name, onDemand }) => !onDemand && name.endsWith(`.${simple}`));
    if (single) return single.name === qualified ? simple : qualified;
    if (imported.has(qualified) || imports.some(({ name, onDemand }) => onDemand && name === qualified.slice(0, dot)))
      return simple;
    const { text } = home.lines;
    if (tokenize(text).tokens.some(({ start, end }) => text.slice(start, end) === simple)) return qualified;
    imported.add(qualified);
    const [header, end] = [headerOf(home), lineEndOf(home)];
    const sameRoot = header.filter(({ name }) => name.startsWith("java."));
    const [next, last] = [sameRoot.find(({ name }) => name > qualified), sameRoot.at(-1) ?? header.at(-1)];
    if (next || !last) this.insert(home, next?.start ?? 0, `import ${qualified};${end}`);
    else this.insert(home, last.end, `${end}import ${qualified};`);
    return simple;
  }

  /** Call it last. The import goes only if the edits leave no mention of the class. */
  dropImport(qualified: string): void {
    const { home } = this;
    const line = headerOf(home).find(({ name }) => name === qualified);
    if (!line) return;
    const edits = [...this.byFile.get(home)!, { ...line, text: "" }].sort((a, b) => a.start - b.start);
    const rest = edits.reduceRight(
      (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
      home.lines.text,
    );
    if (mentions(rest, qualified.slice(qualified.lastIndexOf(".") + 1))) return;
    const after = edits.find(({ start, text }) => start === line.end && text !== "");
    // An import that was added behind it takes its line.
    if (after) this.replace(home, line, "");
    else this.remove(home, line);
    if (after) after.text = after.text.trimStart();
  }

  /** Each member is a list of lines, in which a tab stands for one level of indentation. */
  addMembers(owner: ClassNode, where: "first" | "last", members: string[][]): void {
    const { home } = this;
    const [end, outer] = [lineEndOf(home), indentAt(home, owner.start)];
    const written = owner.members.filter(({ generated }: Member) => !generated);
    const own = indentAt(home, written[0].start);
    const level = own.startsWith(outer) && own.length > outer.length ? own.slice(outer.length) : "    ";
    const text = members
      .map((lines) => lines.map((line) => end + outer + level + line.replaceAll("\t", level)).join(""))
      .join(end);
    if (where === "first") {
      const brace = tokenize(textOf(home, { start: owner.name.end, end: written[0].start })).tokens.findLast(
        ({ kind }) => kind === "{",
      )!;
      this.insert(home, owner.name.end + brace.end, text + end);
      return;
    }
    const last = home.lines.text.slice(0, owner.end - 1).trimEnd().length;
    this.insert(home, last, end + text);
  }

  fix(title: string): Fix {
    const [own, ...others] = [...this.byFile].map(([{ file, lines }, all]) => ({
      file,
      edits: all
        .sort((a, b) => a.start - b.start || a.end - b.end)
        .map(({ text, ...range }): Edit => ({ ...lines.region(range), text })),
    }));
    return { title, edits: own.edits, otherFiles: others.length > 0 ? others : undefined };
  }
}
