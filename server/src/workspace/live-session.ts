/** Keeps results in step with an editor: open documents at once in a worker of their own, the rest in the background. */
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { followersAt } from "../predict/followers";
import type { FileReport, Followers, Position } from "../protocol/report";
import { DEFAULT_SETTINGS, type Settings } from "../protocol/settings";
import { affectsProject, discoverProject } from "./discovery/discover";
import { statOf } from "./discovery/files";
import { Indexer } from "./indexer";
import type { Module } from "./project";
import { Results } from "./results";
import type { ClassView, Session, SessionListener } from "./session";
import { Analyst } from "./workers/analyst";
import type { Analysis, Configuration } from "./workers/messages";

export class LiveSession implements Session {
  private readonly documents = new Map<string, string>();
  private readonly state: { configuration: Configuration; documents: Map<string, string> } = {
    configuration: { modules: [], settings: DEFAULT_SETTINGS },
    documents: this.documents,
  };
  private readonly foreground = new Analyst(this.state);
  private readonly indexer: Indexer;
  private readonly results = new Results();
  private roots: string[] = [];
  private settings = DEFAULT_SETTINGS;
  private sources = new Set<string>();
  private supporting = new Set<string>();
  /** Open documents whose own text has changed, and those that another file has put in doubt. */
  private readonly edited = new Set<string>();
  private readonly doubtful = new Set<string>();
  /** Files that changed before their first result, so that there is nothing to compare the new one with. */
  private readonly changedUnseen = new Set<string>();
  /** Counts the changes that can reach other files. A result that was under way during one is in doubt. */
  private generation = 0;
  /** Discovery and foreground analysis take turns on this. */
  private turn: Promise<unknown> = Promise.resolve();
  private wantedDiscovery: "looseFiles" | "ifChanged" | "startOver" | undefined;
  private isDisposed = false;

  constructor(private readonly listener: SessionListener) {
    this.foreground.start();
    this.indexer = new Indexer(
      this.state,
      (file, analyst) =>
        this.documents.has(file) ? this.current(file).then(() => undefined) : this.index(file, analyst),
      (done, total) => {
        listener.progress(done, total);
        if (done === total) listener.resultsChanged();
      },
    );
  }

  configure(roots: string[], settings: Settings): void {
    [this.roots, this.settings] = [roots, settings];
    this.indexer.setCancelled(false);
    this.discover("startOver");
  }

  setText(file: string, text: string): void {
    const isNew = !this.documents.has(file);
    this.documents.set(file, text);
    this.edited.add(file);
    this.noteChange(file);
    if (isNew && path.isAbsolute(file)) void this.inTurn(() => this.isKnown(file) || this.discover("looseFiles"));
  }

  close(file: string): void {
    for (const set of [this.documents, this.edited, this.doubtful]) set.delete(file);
    this.noteChange(file);
    // Unsaved changes are gone with the document.
    if (this.sources.has(file)) this.indexer.add([file]);
    else this.results.remove(file);
  }

  changedOnDisk(paths: string[]): void {
    const closed = paths.filter((file) => !this.documents.has(file));
    for (const file of closed.filter((each) => this.sources.has(each))) {
      if (!this.results.get(file)) this.changedUnseen.add(file);
      this.noteChange(file);
      this.indexer.add([file]);
    }
    if (closed.some((file) => this.supporting.has(file) || file.endsWith(".jar"))) this.discover("startOver");
    else if (paths.some((file) => affectsProject(file) || !this.isKnown(file) || !statOf(file)))
      this.discover("ifChanged");
  }

  async report(file: string): Promise<FileReport | undefined> {
    return (await this.current(file))?.report;
  }

  async followers(file: string, position: Position): Promise<Followers | undefined> {
    const analysis = await this.current(file);
    for (const [index, method] of analysis?.report.methods.entries() ?? []) {
      if (!method.regions.some(({ line, endLine }) => line <= position.line && position.line <= endLine)) continue;
      // An access that the shown chain leaves out is answered from the chain over all fields.
      const found = followersAt(method.states, position) ?? followersAt(analysis!.allFieldStates[index], position);
      if (found) return { method, ...found };
    }
    return undefined;
  }

  async classView(file: string, className: string): Promise<ClassView | undefined> {
    const outline = (await this.report(file))?.classes.find(({ name }) => name === className);
    return outline && { report: this.results.classReport(outline), partial: this.indexer.hasWork };
  }

  cancelIndexing(): void {
    this.indexer.setCancelled(true);
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    await Promise.all([this.indexer.dispose(), this.foreground.stop()]);
  }

  private isKnown(file: string): boolean {
    return this.sources.has(file) || this.supporting.has(file);
  }

  private noteChange(file: string): void {
    for (const analyst of [this.foreground, ...this.indexer.analysts]) analyst.noteChange(file);
  }

  private inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  private current(file: string): Promise<Analysis | undefined> {
    return this.inTurn(async () => {
      await this.runDiscovery();
      // An edit in another document may be what puts this one in doubt.
      for (const other of [...this.edited])
        if (other !== file && this.results.get(other)) await this.analyzeDocument(other);
      if (this.edited.has(file) || this.doubtful.has(file)) await this.analyzeDocument(file);
      return this.documents.has(file) ? this.results.get(file) : undefined;
    });
  }

  private async analyzeDocument(file: string): Promise<void> {
    if (this.isDisposed) return;
    for (const set of [this.edited, this.doubtful]) set.delete(file);
    this.indexer.remove(file);
    const { generation } = this;
    const analysis = await this.foreground.analyze(file, "editor");
    if (this.documents.has(file)) this.accept(analysis, generation);
  }

  private async index(file: string, analyst: Analyst): Promise<void> {
    if (!this.sources.has(file)) return;
    const { generation } = this;
    const analysis = await analyst.analyze(file, "usage");
    if (this.isDisposed || this.documents.has(file) || !this.sources.has(file)) return;
    for (const problem of analysis.report.problems) if (problem.kind !== "hint") this.listener.problem(problem);
    this.accept({ ...analysis, report: { file, methods: [], classes: [], problems: [] } }, generation);
  }

  private accept(analysis: Analysis, generation: number): void {
    const { file } = analysis.report;
    for (const problem of analysis.libraryProblems) this.listener.problem(problem);
    if (generation !== this.generation) this.putInDoubt([file]);
    const before = this.results.get(file)?.digests.declarations;
    const affected = this.results.accept(analysis);
    if (this.changedUnseen.delete(file)) affected.push(...this.results.files());
    else if (before === undefined || before === analysis.digests.declarations) return;
    this.generation++;
    this.putInDoubt(affected);
  }

  private putInDoubt(files: string[]): void {
    const open = files.filter((file) => this.documents.has(file));
    for (const file of open) this.doubtful.add(file);
    this.indexer.add(files);
    if (open.length > 0) this.listener.resultsChanged();
  }

  private discover(reason: NonNullable<LiveSession["wantedDiscovery"]>): void {
    if (this.wantedDiscovery !== "startOver" && (reason !== "looseFiles" || !this.wantedDiscovery))
      this.wantedDiscovery = reason;
    void this.inTurn(() => this.runDiscovery());
  }

  private async runDiscovery(): Promise<void> {
    const { wantedDiscovery: reason, roots, settings } = this;
    if (!reason) return;
    this.wantedDiscovery = undefined;
    let project = await discoverProject(roots, settings);
    const filesOf = (modules: Module[]): string[] =>
      modules.flatMap((module) => [...module.sources, ...module.supportingSources]);
    const found = new Set(filesOf(project.modules));
    const loose = [...this.documents.keys()].filter(
      (file) => path.isAbsolute(file) && !found.has(file) && statOf(file),
    );
    const workspaceModules = project.modules;
    if (loose.length > 0) project = await discoverProject([...roots, ...loose], settings);
    const { modules } = project;
    if (this.isDisposed || (reason !== "startOver" && isDeepStrictEqual(modules, this.state.configuration.modules)))
      return;

    const startsOver = reason === "startOver" || !isDeepStrictEqual(workspaceModules, this.workspaceModules);
    this.workspaceModules = workspaceModules;
    this.state.configuration = { modules, settings };
    this.sources = new Set(modules.flatMap(({ sources }) => sources));
    this.supporting = new Set(modules.flatMap(({ supportingSources }) => supportingSources));
    for (const problem of project.problems) this.listener.problem(problem);
    for (const file of [...this.results.files()])
      if (!this.sources.has(file) && !this.documents.has(file)) this.results.remove(file);
    // A file from outside the workspace changes nothing for the files in it.
    if (startsOver) this.generation++;
    this.putInDoubt([...this.documents.keys(), ...(startsOver ? this.sources : [])]);
  }

  private workspaceModules: Module[] = [];
}
