/** Turns one file at a time into its summary, synchronously, and keeps what makes the next one quick. Each worker has one. */
import path from "node:path";
import { serialize } from "node:v8";
import type { Model } from "../../odds/model";
import type { FileSummary } from "../../index/summary";
import { releaseOf } from "../../protocol/jvm";
import type { FileOutline, Problem } from "../../protocol/report";
import { resolveUnit } from "../../resolve/resolve-unit";
import type { ResolvedUnit } from "../../resolve/resolved";
import { type SourceUnit, SymbolTable } from "../../resolve/types/symbol-table";
import { completeUnit, declareUnit, type UnitDeclarations } from "../../symbols/from-source";
import { type ParsedFile, parseFile } from "../../syntax/parse";
import { fileProblem, readText } from "../../host/files";
import { hash } from "../../host/hash";
import type { Configuration } from "../workers/messages";
import type { PackedSummary } from "./predictor";
import { SourceIndex } from "./source-index";
import { failure, summarize, type Summarizing } from "../../index/summarize";

export interface Analysis {
  outline: FileOutline;
  summary: PackedSummary;
  /** Other files' results can change only when one of the first two does. */
  digests: { classNames: string; declarations: string; text: string };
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

const NOTHING_RESOLVED: ResolvedUnit = { classes: [], methods: [], shapes: new Map() };

/** In shared memory, so that all threads hold one copy. */
function pack(summary: FileSummary): Uint8Array {
  const bytes = serialize(summary);
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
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
    private configuration: Configuration,
    private readonly model: Model,
  ) {
    this.configure(configuration);
  }

  /** Starts over, but keeps the open documents and their last good members. */
  configure(configuration: Configuration): void {
    this.configuration = configuration;
    this.index = new SourceIndex(
      configuration.modules,
      releaseOf(configuration.settings),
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

  isOpen(file: string): boolean {
    return this.documents.has(file);
  }

  textOf(file: string): string {
    return this.documents.get(file)?.text ?? readText(file);
  }

  analyze(file: string, onMeasured?: Summarizing["onMeasured"]): { analysis: Analysis; summary: FileSummary } {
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
    const { settings, profile } = this.configuration;
    const tree = completeUnit(parsed.unit, this.index.optionsOf(file).lombok);
    const unit = this.update(file, declareUnit(tree))!;
    const { result: resolved, consulted } = this.table.track(() => {
      try {
        return resolveUnit(tree, unit, this.table, releaseOf(settings));
      } catch (error) {
        problems.push({ ...fileProblem(file, ""), ...failure(error) });
        return NOTHING_RESOLVED;
      }
    });
    const model = settings.model === "paper" ? undefined : this.model;
    const { outline, summary, index } = summarize(file, parsed, resolved, { model, profile, onMeasured });
    outline.problems.unshift(...problems);
    const classNames = hash(unit.declarations.classes.map(({ name, flags }) => `${name} ${flags}`).join());
    // A stale member is not in the text, but is in the summary.
    const text = hash(parsed.lines.text) + outline.methods.filter(({ stale }) => stale).length;
    const analysis: Analysis = {
      outline,
      summary: { index, packed: pack(summary) },
      digests: { classNames, declarations: this.digestOf(unit.declarations), text },
      consulted: [...consulted].map((each) => each.file),
      libraryProblems: this.libraryProblems.splice(0),
    };
    return { analysis, summary };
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
    if (this.index.isLoaded(file)) this.table = new SymbolTable(this.index);
    return this.index.store(file, declarations);
  }

  private digestOf(declarations: UnitDeclarations): string {
    if (!this.digests.has(declarations)) this.digests.set(declarations, hash(JSON.stringify(declarations)));
    return this.digests.get(declarations)!;
  }
}
