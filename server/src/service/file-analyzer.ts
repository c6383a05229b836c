/** Turns one file at a time into its summary, synchronously, and keeps what makes the next one quick. Each worker has one. */
import { path } from "../host/paths";
import type { Model } from "../odds/model";
import type { Release } from "../protocol/jvm";
import type { FileOutline, Problem } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import type { Module } from "../project/project";
import type { Texts } from "../refactor/sources";
import type { MethodMemory } from "../resolve/bodies/reuse";
import { resolveUnit } from "../resolve/resolve-unit";
import type { ResolvedUnit } from "../resolve/resolved";
import { type SourceUnit, SymbolTable } from "../resolve/types/symbol-table";
import { completeUnit, declareUnit, type UnitDeclarations } from "../symbols/from-source";
import type { CompilationUnit } from "../syntax/ast";
import { type ParsedFile, parseFile } from "../syntax/parse";
import { fileProblem, readText, textOrEmpty } from "../host/files";
import { hash } from "../host/hash";
import { inSharedMemory } from "../host/workers";
import { WorkspaceClassFinder } from "./class-finder";
import { failure, summarize, type SummaryMemory } from "../index/summarize";

/** All that a file's summary depends on, beside the Java files. */
export interface AnalysisInput {
  modules: Module[];
  model: Settings["model"];
  release: Release;
}

export interface Analysis {
  file: string;
  /** Absent if the file killed its worker. */
  summary?: Uint8Array;
  /** Other files' summaries can change only when one of the first two does. */
  digests: { classNames: string; declarations: string; text: string; summary: string };
  /** The files whose declarations this result rests on. */
  consulted: string[];
  problems: Problem[];
  /** Libraries that turned out to be unreadable meanwhile. */
  libraryProblems: Problem[];
  /** Only of an open document. */
  outline?: FileOutline;
}

interface Document {
  text: string;
  parsed?: ParsedFile;
  isParsed: boolean;
}

const NOTHING_RESOLVED: ResolvedUnit = { classes: [], methods: [], shapes: new Map() };

export class FileAnalyzer implements Texts {
  private index!: WorkspaceClassFinder;
  private table!: SymbolTable;
  private readonly documents = new Map<string, Document>();
  /** What the open documents' methods gave, with the present `table`. */
  private readonly memories = new Map<string, { resolved: MethodMemory; summarized: SummaryMemory }>();
  /** Files whose text has changed since their declarations were read. */
  private readonly changed = new Set<string>();
  private readonly digests = new WeakMap<UnitDeclarations, string>();
  private libraryProblems: Problem[] = [];

  constructor(
    private input: AnalysisInput,
    private readonly model: Model,
  ) {
    this.configure(input);
  }

  /** Starts over, but keeps the open documents and their last good members. */
  configure(input = this.input): void {
    this.input = input;
    this.index = new WorkspaceClassFinder(
      input.modules,
      input.release,
      (file) => this.readDeclarations(file),
      (file, message) => this.libraryProblems.push(fileProblem(file, message)),
    );
    this.renewSymbols();
  }

  /** With no text, the file on disk counts, and may have changed. */
  setText(file: string, text: string | undefined): void {
    if (text === undefined) for (const map of [this.documents, this.memories]) map.delete(file);
    else this.documents.set(file, { ...this.documents.get(file), text, isParsed: false });
    this.changed.add(file);
  }

  textOf(file: string): string {
    return this.documents.get(file)?.text ?? textOrEmpty(file);
  }

  targetOf(file: string): number {
    return this.index.optionsOf(file).target;
  }

  analysed(): string[] {
    return this.input.modules.flatMap(({ sources }) => sources);
  }

  others(): string[] {
    return this.input.modules.flatMap(({ supportingSources }) => supportingSources);
  }

  analyze(file: string): Analysis {
    for (const each of this.changed)
      if (each !== file && this.index.isLoaded(each)) this.update(each, this.readDeclarations(each));
    this.changed.clear();

    const problems: Problem[] = [];
    let parsed: ParsedFile;
    try {
      parsed = this.parse(file, true);
    } catch (error) {
      problems.push(fileProblem(file, `This file can't be read. ${(error as Error).message}`));
      parsed = parseFile("", { stem: "", withBodies: true });
    }
    const tree = completeUnit(parsed.unit, this.index.optionsOf(file).lombok);
    const unit = this.update(file, declareUnit(tree))!;
    const { outline, summary, consulted } = this.summarize(file, parsed, tree, unit);
    outline.problems.unshift(...problems);
    const isOpen = this.documents.has(file);
    const digests = {
      classNames: hash(unit.declarations.classes.map(({ name, flags }) => `${name} ${flags}`).join()),
      declarations: this.digestOf(unit.declarations),
      // A broken document keeps members that its text no longer has.
      text:
        hash(parsed.lines.text) + (isOpen && parsed.problems.some(({ kind }) => kind === "syntax") ? " broken" : ""),
      summary: hash(summary),
    };
    return {
      file,
      // An open document has a new one at each key, and shared ones would pile up.
      summary: isOpen ? summary : inSharedMemory(summary),
      digests,
      consulted: [...consulted].map((each) => each.file),
      problems: outline.problems,
      libraryProblems: this.libraryProblems.splice(0),
      outline: isOpen ? outline : undefined,
    };
  }

  private summarize(
    file: string,
    parsed: ParsedFile,
    tree: CompilationUnit,
    unit: SourceUnit,
  ): { outline: FileOutline; summary: Uint8Array; consulted: Set<SourceUnit> } {
    const { table, input } = this;
    const isOpen = this.documents.has(file);
    if (isOpen && !this.memories.has(file))
      this.memories.set(file, { resolved: new WeakMap(), summarized: new WeakMap() });
    const memory = this.memories.get(file);
    const problems: Problem[] = [];
    const { result: resolved, consulted } = table.track(() => {
      try {
        return resolveUnit(tree, unit, table, input.release, memory?.resolved);
      } catch (error) {
        problems.push({ ...fileProblem(file, ""), ...failure(error) });
        return NOTHING_RESOLVED;
      }
    });
    const result = summarize(
      file,
      parsed,
      resolved,
      input.model === "paper" ? undefined : this.model,
      memory?.summarized,
    );
    if (!result) {
      this.memories.delete(file);
      return this.summarize(file, parsed, tree, unit);
    }
    result.outline.problems.unshift(...problems);
    return { ...result, consulted };
  }

  private renewSymbols(): void {
    this.table = new SymbolTable(this.index);
    this.memories.clear();
  }

  private parse(file: string, withBodies: boolean): ParsedFile {
    const stem = path.basename(file, ".java");
    const document = this.documents.get(file);
    if (!document) return parseFile(readText(file), { stem, withBodies });
    if (!document.isParsed)
      document.parsed = parseFile(document.text, { stem, withBodies: true, previous: document.parsed?.memory });
    document.isParsed = true;
    return document.parsed!;
  }

  private readDeclarations(file: string): UnitDeclarations | undefined {
    try {
      return declareUnit(completeUnit(this.parse(file, false).unit, this.index.optionsOf(file).lombok));
    } catch {
      // The file's own analysis reports why.
      return undefined;
    }
  }

  /** Symbols survive an edit that leaves the declarations as they were. */
  private update(file: string, declarations: UnitDeclarations | undefined): SourceUnit | undefined {
    const known = this.index.loaded(file);
    if (known && declarations && this.digestOf(known.declarations) === this.digestOf(declarations)) return known;
    if (this.index.isLoaded(file)) this.renewSymbols();
    return this.index.store(file, declarations);
  }

  private digestOf(declarations: UnitDeclarations): string {
    if (!this.digests.has(declarations)) this.digests.set(declarations, hash(JSON.stringify(declarations)));
    return this.digests.get(declarations)!;
  }
}
