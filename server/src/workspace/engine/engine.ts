/** Analyses one file at a time, synchronously, and keeps what makes the next one quick. Each worker has one. */
import { readFileSync } from "node:fs";
import path from "node:path";
import type { Problem } from "../../protocol/report";
import type { Settings } from "../../protocol/settings";
import { resolveUnit } from "../../resolve/resolve-unit";
import type { ResolvedUnit } from "../../resolve/resolved";
import { SymbolTable, type SourceUnit } from "../../resolve/types/symbol-table";
import { completeUnit, declareUnit, type UnitDeclarations } from "../../symbols/from-source";
import { parseFile, type ParsedFile } from "../../syntax/parse";
import { fileProblem } from "../discovery/files";
import { hash } from "../hash";
import type { Module } from "../project";
import { analyzeFile, failure, type Detail, type FileResults } from "./analyze-file";
import { SourceIndex } from "./source-index";

export interface FileAnalysis extends FileResults {
  /** Other files' results can change only when one of these does. */
  digests: { classNames: string; declarations: string };
  /** The files whose declarations this result rests on. */
  consulted: string[];
  /** Libraries that turned out to be unreadable meanwhile. */
  libraryProblems: Problem[];
}

interface Document {
  text: string;
  parsed?: ParsedFile;
  isParsed: boolean;
}

const NOTHING_RESOLVED: ResolvedUnit = { classes: [], methods: [] };

export function readSource(file: string): string {
  return new TextDecoder().decode(readFileSync(file));
}

export class Engine {
  private index!: SourceIndex;
  private table!: SymbolTable;
  private readonly documents = new Map<string, Document>();
  /** Files whose text has changed since their declarations were read. */
  private readonly changed = new Set<string>();
  private readonly digests = new WeakMap<UnitDeclarations, string>();
  private libraryProblems: Problem[] = [];

  constructor(
    modules: Module[],
    private settings: Settings,
  ) {
    this.configure(modules, settings);
  }

  /** Starts over, but keeps the open documents and their last good members. */
  configure(modules: Module[], settings: Settings): void {
    this.settings = settings;
    this.index = new SourceIndex(
      modules,
      (file) => this.readDeclarations(file),
      (file, message) => this.libraryProblems.push(fileProblem(file, message)),
    );
    this.table = new SymbolTable(this.index);
  }

  /** With no text, the file on disk counts, and may have changed. */
  setText(file: string, text: string | undefined): void {
    if (text === undefined) this.documents.delete(file);
    else this.documents.set(file, { ...this.documents.get(file), text, isParsed: false });
    this.changed.add(file);
  }

  analyze(file: string, detail: Detail): FileAnalysis {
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
    const tree = completeUnit(parsed.unit);
    const unit = this.update(file, declareUnit(tree))!;
    const { result: resolved, consulted } = this.table.track(() => {
      try {
        return resolveUnit(tree, unit, this.table);
      } catch (error) {
        problems.push({ ...fileProblem(file, ""), ...failure(error) });
        return NOTHING_RESOLVED;
      }
    });
    const results = analyzeFile(file, parsed, resolved, this.settings, detail);
    results.report.problems.unshift(...problems);
    const classNames = hash(unit.declarations.classes.map(({ name, flags }) => `${name} ${flags}`).join());
    return {
      ...results,
      digests: { classNames, declarations: this.digestOf(unit.declarations) },
      consulted: [...consulted].map((each) => each.file),
      libraryProblems: this.libraryProblems.splice(0),
    };
  }

  private parse(file: string, withBodies: boolean): ParsedFile {
    const stem = path.basename(file, ".java");
    const document = this.documents.get(file);
    if (!document) return parseFile(readSource(file), { stem, withBodies });
    if (!document.isParsed)
      document.parsed = parseFile(document.text, { stem, withBodies: true, previous: document.parsed?.memory });
    document.isParsed = true;
    return document.parsed!;
  }

  private readDeclarations(file: string): UnitDeclarations | undefined {
    try {
      return declareUnit(completeUnit(this.parse(file, false).unit));
    } catch {
      // The file's own analysis reports why.
      return undefined;
    }
  }

  /** Symbols survive an edit that leaves the declarations as they were. */
  private update(file: string, declarations: UnitDeclarations | undefined): SourceUnit | undefined {
    const known = this.index.loaded(file);
    if (known && declarations && this.digestOf(known.declarations) === this.digestOf(declarations)) return known;
    if (this.index.isLoaded(file)) this.table = new SymbolTable(this.index);
    return this.index.store(file, declarations);
  }

  private digestOf(declarations: UnitDeclarations): string {
    if (!this.digests.has(declarations)) this.digests.set(declarations, hash(JSON.stringify(declarations)));
    return this.digests.get(declarations)!;
  }
}
