/**
 * The one facade, for the editor and the command line. A `file` is an absolute path or, for a document that is not on
 * disk, any other unique name, such as its URI.
 */
import { sum } from "d3-array";
import { now, sleep } from "../host/clock";
import { textOrEmpty } from "../host/files";
import { tuneEngine } from "../host/workers";
import { combineProfiles, type Opened, openProfile, ProfileError } from "../profile/load";
import { type Finding, isLead } from "../protocol/findings";
import { filterSpots, type HotSpot, type HotSpots, spotOfFinding } from "../protocol/hot-spots";
import type { Health } from "../protocol/messages";
import type { Basis, ProfileFile } from "../protocol/profile-match";
import type * as report from "../protocol/report";
import type { Settings } from "../protocol/settings";
import type { Simulation } from "../protocol/simulation";
import { CarriedFindings, type Change, changeBetween, wholeFile } from "./carry";
import { type DeclaredClass, reportClass } from "./class-reports";
import { otherPathTo } from "./contents";
import { isOutdated, type LoadedHeap, loadHeap, type Loading, unlessAborted } from "./heaps";
import { ProgramQuery } from "./program-query";
import type { Predictions } from "./queries";
import { type SimulationOptions, Simulations, withMisses } from "./replays";
import type { ProgramTask, Tasks } from "./tasks";
import { internalProblem, Workspace, type WorkspaceListener, type WorkspaceOptions } from "./workspace";

/** A whole file is predicted in slices, between which a hover can have its turn. */
const SLICE_MS = 8;
/** One that an edit has overtaken starts again only after such a pause: a single long method would hold up each hover. */
const TYPING_PAUSE_MS = 250;

export interface ClassView {
  report: report.ClassReport;
  /** Some files are not yet analysed, so their methods are missing from the figures. */
  partial: boolean;
  /** The figures are from before the last change. `resultsChanged` tells of newer ones. */
  outdated: boolean;
}

export class Service {
  readonly workspace: Workspace;
  readonly queries: { [Task in ProgramTask]: ProgramQuery<Task> };
  /** The edits since the latest advice was asked for. */
  private changes: Change[] = [];
  private readonly carried = new CarriedFindings();
  private editedAt = -Infinity;
  private readonly reports = new Map<string, { state: string; report: Promise<report.FileReport | undefined> }>();
  /** For each open document: the last report on the method at each place of its outline. */
  private readonly received = new Map<string, report.MethodReport[]>();
  private profiles: { opened: Opened[]; files: ProfileFile[]; heap?: LoadedHeap } = { opened: [], files: [] };
  private readonly simulations: Simulations;

  constructor(
    listener: WorkspaceListener,
    private readonly options: WorkspaceOptions = {},
  ) {
    tuneEngine(!options.isInteractive);
    const progress = (done: number, total: number): void => {
      listener.progress(done, total);
      if (done === total) this.refreshAfterPause();
    };
    this.workspace = new Workspace({ ...listener, progress }, options);
    const query = <Task extends ProgramTask>(task: Task): ProgramQuery<Task> =>
      new ProgramQuery(task, this.workspace, () => {
        const known = this.changes.length;
        return (problem) => {
          if (task === "advice") this.changes = this.changes.slice(known);
          if (problem) listener.problem(problem);
          listener.resultsChanged();
        };
      });
    const [classes, figures, advice] = [query("classes"), query("figures"), query("advice")];
    const [ranking, profileMatch] = [query("ranking"), query("profileMatch")];
    const [heapQuestion, memory, sourceFacts] = [query("heapQuestion"), query("memory"), query("sourceFacts")];
    this.queries = { classes, figures, advice, ranking, profileMatch, heapQuestion, memory, sourceFacts };
    this.simulations = new Simulations(async () => {
      await this.finishIndexing();
      return [await sourceFacts.current(), (await advice.current())?.all];
    }, options.useCache !== false);
  }

  private get isIndexing(): boolean {
    return this.workspace.scheduler.isIndexing;
  }

  get hasHeap(): boolean {
    return this.profiles.heap !== undefined;
  }

  configure(roots: string[], settings: Settings): void {
    this.workspace.configure(roots, settings);
    this.refreshAfterPause();
  }

  /** Loads these in place of all earlier ones. Rejects with a message for the user, and the earlier ones then stay. */
  async setProfiles(files: string[], loading: Loading = {}): Promise<void> {
    await this.useProfiles(await unlessAborted(Promise.all(files.map(openProfile)), loading.signal), loading);
  }

  /** The same, but a run stays when a heap is added, and a heap when a run is. Returns all that are loaded now. */
  async addProfiles(files: string[], loading: Loading = {}): Promise<string[]> {
    const added = await unlessAborted(Promise.all(files.map(openProfile)), loading.signal);
    const [hasRun, hasHeap] = [added.some(({ profile }) => profile), added.some(({ heap }) => heap)];
    const kept = this.profiles.opened.filter(
      ({ file, profile }) => !files.includes(file) && !(profile ? hasRun : hasHeap),
    );
    await this.useProfiles([...kept, ...added], loading);
    return this.profiles.opened.map(({ file }) => file);
  }

  /** The sources have gained a class that the heap has, or the JVM's settings have changed. Loading it again helps. */
  async isHeapOutdated(): Promise<boolean> {
    const { heap } = this.profiles;
    const question = heap && !this.isIndexing && (await this.queries.heapQuestion.current());
    return !!heap && !!question && isOutdated(heap, question);
  }

  /** The path by which the workspace knows a file, which a link or another letter case may also lead to. */
  knownPath(file: string): Promise<string> {
    const { workspace } = this;
    return workspace.scheduler.inTurn(
      () => (!workspace.isKnown(file) && otherPathTo(file, workspace.contents)) || file,
    );
  }

  /** Opens a document or replaces its text. */
  setText(file: string, text: string): void {
    this.noteEdit(file, text);
    this.workspace.setText(file, text);
  }

  close(file: string): void {
    this.noteEdit(file, textOrEmpty(file));
    this.reports.delete(file);
    this.received.delete(file);
    this.workspace.close(file);
  }

  /** Java files, folders, build files or ignore files were created, changed or deleted on disk. */
  changedOnDisk(paths: string[]): void {
    const { documents, analyses } = this.workspace;
    for (const file of paths) if (analyses.has(file) && !documents.has(file)) this.changes.push(wholeFile(file));
    this.workspace.changedOnDisk(paths);
  }

  /** Stops the background analysis until the next `configure`. Results then stay partial. */
  cancelIndexing(): void {
    this.workspace.scheduler.isCancelled = true;
  }

  /** Until every file is analysed as it is now. */
  async finishIndexing(): Promise<void> {
    const { workspace } = this;
    do await workspace.catchUp().then(() => workspace.scheduler.finishIndexing());
    while (!workspace.isSettled && !workspace.scheduler.isCancelled);
  }

  dispose(): Promise<void> {
    for (const query of Object.values(this.queries)) query.dispose();
    return this.workspace.dispose();
  }

  health(): Health {
    const { analyses, documents, contents, scheduler, parsedFiles } = this.workspace;
    const all = [...analyses.values()];
    const libraries = new Set(all.flatMap(({ libraryProblems }) => libraryProblems.map(({ file }) => file)));
    const inFiles = sum(all, ({ file, problems }) =>
      documents.has(file) ? 0 : problems.filter(({ kind }) => kind !== "hint").length,
    );
    const indexing = !this.isIndexing ? "done" : scheduler.isCancelled ? "cancelled" : "running";
    return {
      indexing,
      files: contents.sources.size,
      parsedFiles,
      problems: inFiles + libraries.size + contents.problems.length,
    };
  }

  /** The members of an open document's latest text. It is quick, since it needs no chain. */
  async outline(file: string): Promise<report.FileOutline | undefined> {
    return (await this.workspace.catchUp(file))?.outline;
  }

  /** The chain of one method of the outline. */
  async method(
    file: string,
    choose: (outline: report.FileOutline) => report.MethodHeading | undefined,
    withFootprints = true,
  ): Promise<report.MethodReport | undefined> {
    const analysis = await this.workspace.catchUp(file);
    const heading = analysis && choose(analysis.outline!);
    if (!heading) return undefined;
    const from = analysis.outline!.methods.indexOf(heading);
    const { methods } = await this.predict(file, from, () =>
      this.workspace.scheduler.foreground.run("predict", file, { from, to: from + 1, withFootprints }),
    );
    return this.workspace.isCurrent(analysis) ? methods[0] : this.method(file, choose, withFootprints);
  }

  /** The chains of all methods, without footprints. Repeated calls cost nothing. */
  async report(file: string): Promise<report.FileReport | undefined> {
    const analysis = await this.workspace.catchUp(file);
    if (!analysis) return undefined;
    const predictAll = async (outline: report.FileOutline): Promise<report.FileReport | undefined> => {
      const all: report.FileReport = { ...outline, methods: [], problems: [...outline.problems] };
      for (let from = 0; from < outline.methods.length;) {
        const { methods, problems, end } = await this.predict(file, from, () => this.predictSlice(file, from));
        if (!this.workspace.isCurrent(analysis)) return void this.reports.delete(file);
        from = end > from ? end : Infinity;
        all.methods.push(...methods);
        all.problems.push(...problems);
      }
      return all;
    };
    const state = `${this.workspace.version} ${this.isIndexing}`;
    if (this.reports.get(file)?.state !== state)
      this.reports.set(file, { state, report: predictAll(analysis.outline!) });
    const report = await this.reports.get(file)?.report;
    if (report) return report;
    while (now() < this.editedAt + TYPING_PAUSE_MS) await sleep(this.editedAt + TYPING_PAUSE_MS - now());
    return this.report(file);
  }

  /** What follows the access whose name is at a position of an open document. */
  followers(file: string, position: report.Position): Promise<report.Followers | undefined> {
    return this.ask(file, "followers", file, position);
  }

  /** The chains of the method whose name is at a position of an open document, with each call as one step. */
  foldedPaths(file: string, position: report.Position): Promise<report.HoverPaths | undefined> {
    return this.ask(file, "foldedPaths", file, position);
  }

  /** In the open documents. */
  async uses(field: report.FieldName): Promise<report.FieldUse[]> {
    return (await this.ask(undefined, "uses", [...this.workspace.documents.keys()], field)) ?? [];
  }

  /** Of a class that an open document declares. It is quick, since it needs only the superclasses. */
  async declared(file: string, className: string): Promise<DeclaredClass | undefined> {
    return (await this.ask(file, "classes", [file]))?.find(({ outline }) => outline.name === className);
  }

  /** Its hotness and affinity too, from all files analysed so far. It waits up to `waitMs` for figures that are slow. */
  async classView(file: string, className: string, waitMs = 0): Promise<ClassView | undefined> {
    const declared = await this.declared(file, className);
    if (!declared) return undefined;
    await this.workspace.catchUp();
    const { figures, advice } = this.queries;
    const known = await figures.recent(waitMs);
    this.refreshAdvice();
    const view = reportClass(declared, known, advice.latest?.result?.sharing);
    return { report: view, partial: this.isIndexing, outdated: !figures.isCurrent };
  }

  /**
   * The whole workspace's, best first. It never waits: after a change they are the last ones, moved along with the text
   * and without fixes, and `resultsChanged` tells of newer ones.
   */
  findings(): Finding[] {
    return this.advice().filter((each) => !isLead(each));
  }

  /** The same, for advice that waits for a measurement. */
  leads(): Finding[] {
    return this.advice().filter(isLead);
  }

  /** Absent while the workspace is indexed for the first time: the rest of the files would reshuffle them. */
  async hotSpots(): Promise<HotSpots | undefined> {
    await this.workspace.catchUp();
    const { ranking, advice } = this.queries;
    const ranked = ranking.latest || this.health().indexing !== "running" ? await ranking.recent() : undefined;
    const memory = ranked && this.profiles.heap && (await this.queries.memory.current())?.spots;
    const [findings, leads] = [this.findings(), this.leads()].map((list) => list.map(spotOfFinding));
    const lists = ranked && { ...ranked, ...(memory && { memory }), ...(advice.latest && { findings, leads }) };
    // The last results may be older than the deletion of their file.
    return lists && filterSpots(lists, ({ file }) => this.workspace.analyses.has(file));
  }

  /** The lines of an open document that wait most for memory, if a recording with objects is loaded. */
  async missingLines(file: string): Promise<HotSpot[]> {
    return (this.profiles.opened.some((each) => each.hasObjects) && (await this.ask(file, "missingLines", file))) || [];
  }

  /** Of that recording. The first call takes seconds. Rejects with a message for the user. */
  async simulation(options: SimulationOptions, loading: Loading = {}): Promise<Simulation | undefined> {
    return this.simulations.of(this.profiles.opened, options, loading);
  }

  /** The profiles, and how much of each matches. Absent until all files are analysed. */
  async basis(): Promise<Basis | undefined> {
    await this.workspace.catchUp();
    if (this.isIndexing) return undefined;
    const { configuration, analyses } = this.workspace;
    const run = configuration.profile && (await this.queries.profileMatch.current());
    const memory = configuration.heap && (await this.queries.memory.current());
    return { sourceFiles: analyses.size, profiles: this.profiles.files, run, heap: memory?.match };
  }

  private async useProfiles(opened: Opened[], loading: Loading): Promise<void> {
    const { profile: run, heap: source, files } = combineProfiles(opened);
    let profile = run;
    let heap: LoadedHeap | undefined;
    if (source) {
      // What a field owns ends at the analysed classes, so all of them must be known.
      const asked = this.finishIndexing().then(() => this.queries.heapQuestion.current());
      const question = await unlessAborted(asked, loading.signal);
      if (!question) throw new ProfileError(`The classes of the sources could not be listed for ${source.file}.`);
      heap = await loadHeap(source, question, loading, this.options.useCache !== false);
      profile = await withMisses(run, opened, question, loading, this.options.useCache !== false);
    }
    this.profiles = { opened, files, heap };
    this.workspace.setProfile(profile, heap?.heap);
  }

  private noteEdit(file: string, text: string): void {
    const before = this.workspace.documents.get(file) ?? textOrEmpty(file);
    if (before === text) return;
    this.editedAt = now();
    this.changes.push(changeBetween(file, before, text));
    this.refreshAfterPause();
  }

  /** What has been asked for once is kept ready for the next time. */
  private refreshAfterPause(): void {
    const { figures, advice } = this.queries;
    if (figures.latest) figures.refreshAfterPause(true);
    if (advice.latest) this.refreshAdvice(true);
  }

  /** "Never handed out" can be said only of all files. The end of indexing makes the editor ask again. */
  private refreshAdvice(isChanged = false): void {
    const { advice } = this.queries;
    if (isChanged || !advice.isCurrent || !this.workspace.isSettled)
      advice.refreshAfterPause(isChanged, () => !this.isIndexing);
  }

  private advice(): Finding[] {
    const { analyses, configuration, isSettled } = this.workspace;
    const { latest, isCurrent } = this.queries.advice;
    const all = latest?.result?.all ?? [];
    this.refreshAdvice();
    // An edit that was undone has changed nothing.
    if (isCurrent && isSettled) this.changes = [];
    if (isCurrent && this.changes.length === 0) return all;
    return this.carried
      .across(all, this.changes)
      .filter(({ rule, file }) => !configuration.settings.disabledRules.includes(rule) && analyses.has(file))
      .map((each) => ({ ...each, fix: undefined }));
  }

  /** Asks about the latest text of an open document, or of all of them. */
  private async ask<Task extends keyof Tasks>(
    file: string | undefined,
    task: Task,
    ...args: Parameters<Tasks[Task]>
  ): Promise<ReturnType<Tasks[Task]> | undefined> {
    if (!(await this.workspace.catchUp(file)) && file !== undefined) return undefined;
    return this.workspace.scheduler.foreground.run(task, ...args).catch(() => undefined);
  }

  private async predictSlice(file: string, from: number): Promise<Predictions> {
    const earlier = this.received.get(file);
    const received = earlier ?? [];
    this.received.set(file, received);
    const { foreground } = this.workspace.scheduler;
    const { changes, ...rest } = await foreground.run("predictChanged", file, { from, slice: SLICE_MS }, !!earlier);
    return { ...rest, methods: changes.map(({ index, report }) => (received[index] = report ?? received[index])) };
  }

  private async predict(file: string, from: number, run: () => Promise<Predictions>): Promise<Predictions> {
    const { depth, model } = this.workspace.configuration.settings;
    const isPartial = this.isIndexing && depth > 0 && model !== "paper";
    try {
      const result = await run();
      return isPartial ? { ...result, methods: result.methods.map((each) => ({ ...each, partial: true })) } : result;
    } catch (error) {
      this.received.delete(file);
      return { methods: [], problems: [internalProblem(file, error)], end: from + 1 };
    }
  }
}
