/** Keeps each file's analysis in step with an editor: open documents at once, the rest in the background. */
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sum } from "d3-array";
import { releaseOf } from "../../protocol/jvm";
import type { Health } from "../../protocol/messages";
import { DEFAULT_SETTINGS, type Settings } from "../../protocol/settings";
import type { Profile } from "../../profile/recording";
import { affectsProject } from "../../project/discover";
import { statOf } from "../../host/files";
import type { Analysis } from "../engine/engine";
import { Results } from "../results";
import type { SessionListener } from "../session";
import { Analyst, type SharedState } from "../workers/analyst";
import type { Configuration } from "../workers/messages";
import { Indexer } from "./indexer";
import { discoverContents, NO_CONTENTS, otherPathTo } from "./contents";
import { Turns } from "./turns";

/** A workspace of up to this many files is analysed whole before any answer, so that none is partial. */
const SMALL_WORKSPACE = 40;

/** From the mildest. */
const DISCOVERY_REASONS = ["none", "looseFile", "diskChange", "startOver"] as const;

export class Tracker implements SharedState {
  configuration: Configuration = { modules: [], settings: DEFAULT_SETTINGS };
  readonly documents = new Map<string, string>();
  readonly results = new Results();
  readonly foreground: Analyst = new Analyst(this, { mayLag: () => this.isPartial });
  readonly indexer: Indexer;
  private wanted: { roots: string[]; settings: Settings; profile?: Profile } = {
    roots: [],
    settings: DEFAULT_SETTINGS,
  };
  private contents = NO_CONTENTS;
  private discoveryReason: (typeof DISCOVERY_REASONS)[number] = "none";
  /** Open documents whose own text has changed, and files that something else has put in doubt. */
  private readonly edited = new Set<string>();
  private readonly doubtful = new Set<string>();
  /** Files that changed before their first result, so that there is nothing to compare the new one with. */
  private readonly changedUnseen = new Set<string>();
  /** Counts the changes that can reach other files. A result that was under way during one is in doubt. */
  private generation = 0;
  /** Discovery and foreground analysis take turns on this. */
  private readonly turns = new Turns();
  /** What was last reported of each file that is not open, and of each library. */
  private readonly problemCounts = new Map<string, number>();
  private isDisposed = false;

  constructor(
    private readonly listener: SessionListener,
    private readonly isTrusted: boolean,
  ) {
    this.foreground.start();
    const analyze = (file: string, analyst: Analyst): Promise<void> => {
      // Background work lets an edit go first, which counts on a machine with few cores.
      if (!this.isSmall)
        return this.documents.has(file)
          ? this.turns.take(() => this.analyze(file, this.foreground))
          : this.turns.done.then(() => this.analyze(file, analyst));
      // It stays queued, or an answer that is ahead in line would go without it.
      this.indexer.add([file]);
      return this.turns.take(() => this.finishSmallWorkspace());
    };
    this.indexer = new Indexer(this, analyze, (done, total) => {
      listener.progress(done, total);
      if (done === total || (done === 0 && !this.isSmall && total > SMALL_WORKSPACE)) listener.resultsChanged();
    });
  }

  get isSmall(): boolean {
    return this.contents.sources.size <= SMALL_WORKSPACE;
  }

  get isPartial(): boolean {
    return !this.isSmall && this.indexer.hasWork;
  }

  get health(): Health {
    const problems = sum(this.problemCounts.values()) + this.contents.problems.length;
    return { indexing: this.isSmall ? "done" : this.indexer.state, files: this.contents.sources.size, problems };
  }

  configure(changes: Partial<Tracker["wanted"]>): void {
    const before = this.wanted;
    this.wanted = { ...before, ...changes };
    this.indexer.setCancelled(false);
    const meaning = ({ roots, settings }: Tracker["wanted"]): unknown => [
      roots,
      settings.classpath,
      settings.model,
      releaseOf(settings),
    ];
    if (
      this.contents === NO_CONTENTS ||
      this.wanted.profile !== before.profile ||
      !isDeepStrictEqual(meaning(this.wanted), meaning(before))
    )
      return this.discover("startOver");
    this.configuration = { ...this.configuration, settings: this.wanted.settings };
    this.results.version++;
  }

  setText(file: string, text: string): void {
    const isNew = !this.documents.has(file);
    this.documents.set(file, text);
    this.edited.add(file);
    this.noteChange(file);
    if (isNew && path.isAbsolute(file)) void this.turns.take(() => this.isKnown(file) || this.discover("looseFile"));
  }

  close(file: string): void {
    for (const set of [this.documents, this.edited]) set.delete(file);
    this.noteChange(file);
    // Unsaved changes are gone with the document.
    if (this.contents.sources.has(file)) this.indexer.add([file]);
    else this.forget(file);
  }

  changedOnDisk(paths: string[]): void {
    const { sources, supporting, modules } = this.contents;
    const closed = paths.filter((file) => !this.documents.has(file));
    for (const file of closed.filter((each) => sources.has(each))) {
      if (!this.results.get(file)) this.changedUnseen.add(file);
      this.noteChange(file);
      this.indexer.add([file]);
    }
    if (closed.some((file) => supporting.has(file) || modules.some(({ classpath }) => classpath.includes(file))))
      this.discover("startOver");
    else if (paths.some((file) => affectsProject(file) || !this.isKnown(file) || !statOf(file)))
      this.discover("diskChange");
  }

  knownPath(file: string): Promise<string> {
    return this.turns.take(async () => {
      await this.runDiscovery();
      return this.isKnown(file) || !path.isAbsolute(file) ? file : (otherPathTo(file, this.contents) ?? file);
    });
  }

  /** The analysis of an open document's latest text. */
  current(file: string): Promise<Analysis | undefined> {
    return this.turns.take(async () => {
      await this.runDiscovery();
      // An edit in another document may be what puts this one in doubt.
      for (const other of [...this.edited])
        if (other !== file && this.results.get(other)) await this.analyze(other, this.foreground);
      if (this.edited.has(file)) await this.analyze(file, this.foreground);
      await this.finishSmallWorkspace();
      if (this.doubtful.has(file)) await this.analyze(file, this.foreground);
      return this.documents.has(file) && !this.isDisposed ? this.results.get(file) : undefined;
    });
  }

  /** Brings every open document up to date, and all of a small workspace. */
  async catchUp(): Promise<void> {
    await this.turns.take(async () => {
      await this.runDiscovery();
      await this.finishSmallWorkspace();
    });
    await Promise.all([...this.documents.keys()].map((file) => this.current(file)));
  }

  /** Whether an analysis is still that of its document's text. */
  isCurrent(analysis: Analysis): boolean {
    const { file } = analysis.outline;
    return this.results.get(file) === analysis && !this.edited.has(file);
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    await Promise.all([this.indexer.dispose(), this.foreground.stop()]);
  }

  private async finishSmallWorkspace(): Promise<void> {
    while (this.isSmall && this.indexer.next !== undefined && !this.isDisposed)
      await this.analyze(this.indexer.next, this.foreground);
  }

  private isKnown(file: string): boolean {
    return this.contents.sources.has(file) || this.contents.supporting.has(file);
  }

  private isWanted(file: string): boolean {
    return !this.isDisposed && (this.documents.has(file) || this.contents.sources.has(file));
  }

  private forget(file: string): void {
    this.results.remove(file);
    this.problemCounts.delete(file);
  }

  private noteChange(file: string): void {
    for (const analyst of [this.foreground, ...this.indexer.analysts]) analyst.noteChange(file);
  }

  private async analyze(file: string, analyst: Analyst): Promise<void> {
    const wasEdited = this.edited.delete(file);
    const wasInDoubt = this.doubtful.delete(file);
    this.indexer.remove(file);
    if (!this.isWanted(file)) return;
    const { generation } = this;
    const wasOpen = this.documents.has(file);
    const analysis = await analyst.analyze(file);
    // A document that was opened or closed meanwhile is analysed again anyway.
    if (!this.isWanted(file) || wasOpen !== this.documents.has(file)) {
      if (wasInDoubt) this.doubtful.add(file);
      return;
    }

    const problems = wasOpen ? [] : analysis.outline.problems.filter(({ kind }) => kind !== "hint");
    for (const problem of [...problems, ...analysis.libraryProblems]) this.listener.problem(problem);
    this.problemCounts.set(file, problems.length);
    for (const library of analysis.libraryProblems) this.problemCounts.set(library.file, 1);
    if (generation !== this.generation) this.putInDoubt([file]);
    const before = this.results.get(file)?.digests.declarations;
    // Of a closed file, only the summary is needed.
    const affected = this.results.accept(
      wasOpen ? analysis : { ...analysis, outline: { file, methods: [], classes: [], problems: [] } },
      wasInDoubt || generation !== this.generation,
    );
    if (wasOpen && before === undefined) this.indexer.putFirst(analysis.consulted);
    // Other documents' chains may follow calls into this one.
    if (wasEdited && before !== undefined && this.documents.size > 1) this.listener.resultsChanged();
    if (this.changedUnseen.delete(file)) affected.push(...this.results.files());
    else if (before === undefined || before === analysis.digests.declarations) return;
    this.generation++;
    this.putInDoubt(affected);
  }

  private putInDoubt(files: string[]): void {
    for (const file of files) this.doubtful.add(file);
    this.indexer.add(files);
    if (files.some((file) => this.documents.has(file))) this.listener.resultsChanged();
  }

  private discover(reason: Tracker["discoveryReason"]): void {
    if (DISCOVERY_REASONS.indexOf(reason) > DISCOVERY_REASONS.indexOf(this.discoveryReason))
      this.discoveryReason = reason;
    void this.turns.take(() => this.runDiscovery());
  }

  private async runDiscovery(): Promise<void> {
    const { discoveryReason: reason } = this;
    if (reason === "none") return;
    this.discoveryReason = "none";
    const { roots, profile } = this.wanted;
    const options = { classpath: this.wanted.settings.classpath, isTrusted: this.isTrusted };
    const contents = await discoverContents(roots, [...this.documents.keys()], options);
    if (this.isDisposed || (reason !== "startOver" && isDeepStrictEqual(contents.modules, this.contents.modules)))
      return;

    // A file from outside the roots changes nothing for the files under them.
    const startsOver = reason === "startOver" || !isDeepStrictEqual(contents.rootModules, this.contents.rootModules);
    this.contents = contents;
    this.configuration = { modules: contents.modules, settings: this.wanted.settings, profile };
    for (const problem of contents.problems) this.listener.problem(problem);
    for (const file of [...this.results.files()]) if (!this.isWanted(file)) this.forget(file);
    if (startsOver) {
      this.generation++;
      this.problemCounts.clear();
    }
    this.putInDoubt([...this.documents.keys(), ...(startsOver ? contents.sources : [])]);
  }
}
