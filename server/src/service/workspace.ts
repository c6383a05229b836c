/** Keeps each file's analysis in step with the editor and the disk: open documents when asked, the rest in the background. */
import { now } from "../host/clock";
import { path } from "../host/paths";
import { isDeepStrictEqual } from "../host/system";
import { type Slot, trimCache } from "../host/cache";
import { fileProblem, statOf } from "../host/files";
import { hash } from "../host/hash";
import type { Heap } from "../profile/heap";
import type { Profile } from "../profile/recording";
import { affectsProject } from "../project/discover";
import { releaseOf } from "../protocol/jvm";
import type { Problem } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { discoverContents, NO_CONTENTS } from "./contents";
import type { Analysis } from "./file-analyzer";
import { Scheduler, type SchedulerOptions } from "./scheduler";
import { Snapshot } from "./snapshot";
import { NO_CONFIGURATION } from "./tasks";
import type { SharedState, WorkerClient } from "./worker-client";

/** From the mildest. */
const DISCOVERY_REASONS = ["none", "looseFile", "diskChange", "startOver"] as const;
type DiscoveryReason = (typeof DISCOVERY_REASONS)[number];
/** What a run that is killed loses at most. Saving holds up all else, hovers too. */
const SAVE_EVERY_MS = 20_000;
/** Fewer new analyses are not worth writing all of them, until the end. */
const MIN_UNSAVED = 100;

export interface WorkspaceOptions extends SchedulerOptions {
  /** If false, build files can name nothing outside the workspace. */
  isTrusted?: boolean;
  useCache?: boolean;
}

export interface WorkspaceListener {
  /** Results may have changed with no edit to their own document. */
  resultsChanged(): void;
  /** Background analysis. It is over when `done` equals `total`. */
  progress(done: number, total: number): void;
  /** Something outside the open documents went wrong: an unreadable file, a corrupt jar, a dead worker. */
  problem(problem: Problem): void;
}

export function internalProblem(file: string, error: unknown, lead = "Not analysed."): Problem {
  return {
    ...fileProblem(file, `${lead} ${error instanceof Error ? error.message : String(error)}`),
    kind: "internal",
  };
}

export class Workspace implements SharedState {
  configuration = NO_CONFIGURATION;
  readonly documents = new Map<string, string>();
  readonly analyses = new Map<string, Analysis>();
  /** Whatever is worked out across files holds for one version. */
  version = 0;
  contents = NO_CONTENTS;
  /** How many times a file has been analysed. */
  parsedFiles = 0;
  readonly scheduler: Scheduler;
  private roots: string[] = [];
  private discoveryReason: DiscoveryReason = "none";
  /** Open documents whose own text has changed, and those that another change has made stale. Closed files are queued. */
  private readonly edited = new Set<string>();
  private readonly staleDocuments = new Set<string>();
  /** The latest analysis that is under way of each file. */
  private readonly underWay = new Map<string, object>();
  /** Counts the changes that can reach other files. A result that was under way during one is stale. */
  private generation = 0;
  private snapshot: Snapshot | undefined;
  private profileDigest = "";
  private unsaved = 0;
  private savedAt = now();
  private isDisposed = false;

  constructor(
    private readonly listener: WorkspaceListener,
    private readonly options: WorkspaceOptions,
  ) {
    const progress = (done: number, total: number): void => {
      listener.progress(done, total);
      if (done === total || done === 0) listener.resultsChanged();
      if (this.unsaved >= MIN_UNSAVED && (done === total || now() - this.savedAt > SAVE_EVERY_MS)) this.save();
    };
    this.scheduler = new Scheduler(this, { analyze: (file, worker) => this.analyze(file, worker), progress }, options);
    this.scheduler.foreground.start();
  }

  /** No change is waiting to be analysed. */
  get isSettled(): boolean {
    const { edited, staleDocuments, underWay, scheduler } = this;
    return (
      edited.size + staleDocuments.size + underWay.size + scheduler.queueLength === 0 && this.discoveryReason === "none"
    );
  }

  /** It starts over only if that changes what a file means. */
  configure(roots: string[], settings: Settings): void {
    const meaning = ({ classpath, model, ...rest }: Settings): unknown => [classpath, model, releaseOf(rest)];
    const isSame = isDeepStrictEqual([roots, meaning(settings)], [this.roots, meaning(this.configuration.settings)]);
    [this.roots, this.configuration] = [roots, { ...this.configuration, settings }];
    this.version++;
    this.scheduler.isCancelled = false;
    this.scheduler.enqueue([]);
    if (!isSame || this.contents === NO_CONTENTS) this.discover("startOver");
  }

  setProfile(profile: Profile | undefined, heap: Heap | undefined): void {
    this.configuration = { ...this.configuration, profile, heap };
    const isNeeded = (profile ?? heap) && this.options.useCache !== false;
    this.profileDigest = isNeeded ? hash(JSON.stringify([profile, heap, [...(heap?.classes ?? [])]])) : "";
    this.version++;
  }

  setText(file: string, text: string): void {
    const isNew = !this.documents.has(file);
    this.documents.set(file, text);
    this.edited.add(file);
    this.scheduler.dequeue(file);
    this.noteChange(file);
    if (isNew && path.isAbsolute(file))
      void this.scheduler.inTurn(() => this.isKnown(file) || this.discover("looseFile"));
  }

  close(file: string): void {
    for (const set of [this.documents, this.edited, this.staleDocuments]) set.delete(file);
    this.noteChange(file);
    // Unsaved changes are gone with the document.
    if (this.contents.sources.has(file)) this.invalidate([file]);
    else this.forget(file);
  }

  changedOnDisk(paths: string[]): void {
    const { sources, supporting, modules } = this.contents;
    const closed = paths.filter((file) => !this.documents.has(file));
    const changed = closed.filter((file) => sources.has(file));
    for (const file of changed) this.noteChange(file);
    this.invalidate(changed);
    // With no earlier result to compare with, it may have changed what any other file means.
    if (changed.some((file) => !this.analyses.has(file))) this.invalidateDependents([...this.analyses.keys()]);
    if (closed.some((file) => supporting.has(file) || modules.some(({ classpath }) => classpath.includes(file))))
      this.discover("startOver");
    else if (paths.some((file) => affectsProject(file) || !this.isKnown(file) || !statOf(file)))
      this.discover("diskChange");
  }

  /** The analysis of an open document's latest text. With no `file`, it brings all open documents up to date. */
  catchUp(file?: string): Promise<Analysis | undefined> {
    const isAsked = (each: string): boolean => file === undefined || each === file;
    // An edit in another document may be what makes this one stale.
    const next = (): string | undefined =>
      [...this.edited].find((each) => isAsked(each) || this.analyses.has(each) || !this.scheduler.isIndexing) ??
      this.scheduler.takeIfShort() ??
      [...this.staleDocuments].find(isAsked);
    return this.scheduler.inTurn(async () => {
      await this.runDiscovery();
      for (let each = next(); each !== undefined && !this.isDisposed; each = next())
        await this.analyze(each, this.scheduler.foreground);
      return file !== undefined && this.documents.has(file) && !this.isDisposed ? this.analyses.get(file) : undefined;
    });
  }

  /** Whether an analysis is still that of its document's text. */
  isCurrent(analysis: Analysis): boolean {
    return this.analyses.get(analysis.file) === analysis && !this.edited.has(analysis.file);
  }

  isKnown(file: string): boolean {
    return this.contents.sources.has(file) || this.contents.supporting.has(file);
  }

  /** Where the cache keeps a result that depends on the settings, the profile and `state`. */
  slotFor(name: string, state = ""): Slot | undefined {
    const { snapshot, configuration, profileDigest } = this;
    const key = JSON.stringify([snapshot?.productDigest, configuration.settings, profileDigest, state]);
    return snapshot && { name: `${snapshot.slot.name} ${name}`, key };
  }

  /** Of all texts and summaries. */
  digest(): string {
    return hash(
      [...this.analyses.values()]
        .map(({ digests }) => digests.text + digests.summary)
        .sort()
        .join(),
    );
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    if (this.unsaved > 0) this.save();
    await this.scheduler.dispose();
    if (this.snapshot) trimCache();
  }

  private save(): void {
    // Other files may have seen an edit that its own analysis doesn't show yet.
    if ([...this.edited].some((file) => this.analyses.has(file))) return;
    this.snapshot?.save(
      this.analyses,
      new Set([...this.scheduler.queued, ...this.staleDocuments, ...this.underWay.keys()]),
    );
    if (this.snapshot && !this.isDisposed) trimCache();
    [this.unsaved, this.savedAt] = [0, now()];
  }

  private isWanted(file: string): boolean {
    return this.documents.has(file) || this.contents.sources.has(file);
  }

  private forget(file: string): void {
    if (this.analyses.delete(file)) this.version++;
    for (const worker of this.scheduler.workers) worker.noteAnalysis(file);
  }

  private noteChange(file: string): void {
    for (const worker of this.scheduler.workers) worker.noteChange(file);
  }

  private async analyze(file: string, worker: WorkerClient): Promise<void> {
    const wasEdited = this.edited.delete(file);
    this.staleDocuments.delete(file);
    if (!this.isWanted(file)) return;
    const [{ generation }, wasOpen, ticket] = [this, this.documents.has(file), {}];
    this.underWay.set(file, ticket);
    this.parsedFiles++;
    const analysis = await worker.run("analyze", file).catch((error: unknown) => lostAnalysis(file, error));
    if (this.underWay.get(file) !== ticket || this.isDisposed) return;
    this.underWay.delete(file);
    // A document that was opened or closed meanwhile is analysed again anyway.
    if (!this.isWanted(file) || wasOpen !== this.documents.has(file)) return;
    if (generation !== this.generation) this.invalidate([file]);

    const before = this.analyses.get(file)?.digests;
    this.accept(analysis);
    if (wasOpen && !before) this.scheduler.putFirst(analysis.consulted);
    // Other documents' chains may follow calls into this one.
    if (wasEdited && before && this.documents.size > 1) this.listener.resultsChanged();
    if (!before || before.declarations === analysis.digests.declarations) return;
    // A new or lost class can change what a name means anywhere.
    const affectsAll = before.classNames !== analysis.digests.classNames;
    const affected = [...this.analyses.values()].filter(
      (other) => other.file !== file && (affectsAll || other.consulted.includes(file)),
    );
    this.invalidateDependents(affected.map((other) => other.file));
  }

  private accept(analysis: Analysis): void {
    const { file, digests, problems, libraryProblems } = analysis;
    const before = this.analyses.get(file);
    const own = this.documents.has(file) ? [] : problems.filter(({ kind }) => kind !== "hint");
    for (const problem of [...own, ...libraryProblems]) this.listener.problem(problem);
    // Each message from a worker has its own copies of the paths.
    analysis.consulted = analysis.consulted.map((each) => this.contents.sources.get(each) ?? each);
    this.analyses.set(file, analysis);
    for (const worker of this.scheduler.workers) worker.noteAnalysis(file);
    // Opening or closing a file has it analysed again, to the same summary.
    if (before?.digests.summary !== digests.summary || before.digests.text !== digests.text) this.version++;
    if (!this.documents.has(file)) this.unsaved++;
  }

  private invalidate(files: string[]): void {
    const open = files.filter((file) => this.documents.has(file));
    for (const file of open) this.staleDocuments.add(file);
    this.scheduler.enqueue(files.filter((file) => !this.documents.has(file)));
    if (open.length > 0) this.listener.resultsChanged();
  }

  private invalidateDependents(files: string[]): void {
    this.generation++;
    this.invalidate(files);
  }

  private discover(reason: DiscoveryReason): void {
    if (DISCOVERY_REASONS.indexOf(reason) > DISCOVERY_REASONS.indexOf(this.discoveryReason))
      this.discoveryReason = reason;
    void this.scheduler.inTurn(() => this.runDiscovery());
  }

  private async runDiscovery(): Promise<void> {
    const { discoveryReason: reason, roots, options } = this;
    if (reason === "none") return;
    this.discoveryReason = "none";
    const { settings } = this.configuration;
    const { classpath, model } = settings;
    const contents = await discoverContents(roots, [...this.documents.keys()], {
      classpath,
      isTrusted: options.isTrusted,
    });
    if (this.isDisposed || (reason !== "startOver" && isDeepStrictEqual(contents.modules, this.contents.modules)))
      return;

    // A file from outside the roots changes nothing for the files under them.
    const startsOver = reason === "startOver" || !isDeepStrictEqual(contents.rootModules, this.contents.rootModules);
    const input = { modules: contents.modules, model, release: releaseOf(settings) };
    [this.contents, this.configuration] = [contents, { ...this.configuration, input }];
    for (const problem of contents.problems) this.listener.problem(problem);
    for (const file of [...this.analyses.keys()]) if (!this.isWanted(file)) this.forget(file);
    if (!startsOver) return this.invalidate([...this.documents.keys()]);

    const name = JSON.stringify([roots.toSorted(), classpath, model, input.release]);
    const hasCache = options.useCache !== false && roots.length > 0;
    const isFirst = this.analyses.size === 0;
    this.snapshot = hasCache ? new Snapshot(name, { ...input, modules: contents.rootModules }) : undefined;
    const stale = new Set([...this.documents.keys(), ...contents.sources.keys()]);
    for (const { analysis, isStale } of (isFirst && this.snapshot?.restore()) || []) {
      this.accept(analysis);
      if (!isStale && !this.documents.has(analysis.file)) stale.delete(analysis.file);
    }
    this.unsaved = 0;
    this.invalidateDependents([...stale]);
  }
}

function lostAnalysis(file: string, error: unknown): Analysis {
  const problems = [internalProblem(file, error)];
  const digests = { classNames: "", declarations: "", text: "", summary: "" };
  return {
    file,
    digests,
    consulted: [],
    problems,
    libraryProblems: [],
    outline: { file, methods: [], classes: [], problems },
  };
}
