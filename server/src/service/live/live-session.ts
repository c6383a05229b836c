/** Answers an editor's questions. Chains are worked out when they are asked for, so a hover pays for one method. */
import { type Finding, isLead } from "../../protocol/findings";
import { filterSpots, type HotSpots, spotOfFinding } from "../../protocol/hot-spots";
import type { Health } from "../../protocol/messages";
import type { LayoutOutcome } from "../../protocol/memory";
import type { ProfileMatch } from "../../protocol/profile-match";
import type {
  FieldName,
  FieldUse,
  FileOutline,
  FileReport,
  Followers,
  HoverPaths,
  MethodHeading,
  MethodReport,
  Position,
} from "../../protocol/report";
import type { Settings } from "../../protocol/settings";
import { matchProfile } from "../../profile/profile-match";
import type { Analysis } from "../engine/engine";
import type { MethodChoice, Predictions } from "../engine/predictor";
import { loadProfile } from "../../profile/load";
import { classReports } from "../results";
import type { ClassView, Session, SessionListener } from "../session";
import { internalProblem } from "../workers/analyst";
import { Adviser } from "./adviser";
import { Survey } from "./survey";
import { Surveyor } from "./surveyor";
import { Tracker } from "./tracker";

/** A whole file is predicted in slices, between which a hover can have its turn. */
const SLICE_MS = 8;

export class LiveSession implements Session {
  private readonly tracker: Tracker;
  private readonly surveyor: Surveyor;
  private readonly figures: Survey<"classFigures">;
  private readonly ranking: Survey<"hotSpots">;
  private hasRanked = false;
  private readonly adviser: Adviser;
  private readonly reports = new WeakMap<Analysis, { version: string; report: Promise<FileReport | undefined> }>();

  constructor(listener: SessionListener, isTrusted: boolean) {
    this.tracker = new Tracker(
      {
        ...listener,
        progress: (done, total) => {
          listener.progress(done, total);
          if (done === total) this.figures.refreshAfterPause();
        },
      },
      isTrusted,
    );
    this.surveyor = new Surveyor(this.tracker);
    this.adviser = new Adviser(this.tracker, this.surveyor, listener);
    this.figures = new Survey("classFigures", this.tracker, this.surveyor, () => listener.resultsChanged());
    this.ranking = new Survey("hotSpots", this.tracker, this.surveyor, () => listener.resultsChanged());
  }

  configure(roots: string[], settings: Settings): void {
    this.tracker.configure({ roots, settings });
    this.figures.refreshAfterPause();
  }

  knownPath(file: string): Promise<string> {
    return this.tracker.knownPath(file);
  }

  async profileMatch(): Promise<ProfileMatch | undefined> {
    await this.tracker.catchUp();
    const { configuration, results, isPartial } = this.tracker;
    return configuration.profile && !isPartial ? matchProfile(configuration.profile, results.indexes()) : undefined;
  }

  async setProfile(file: string | undefined): Promise<void> {
    this.tracker.configure({ profile: file === undefined ? undefined : await loadProfile(file) });
  }

  setText(file: string, text: string): void {
    this.adviser.noteText(file, text);
    this.tracker.setText(file, text);
    this.figures.refreshAfterPause();
  }

  close(file: string): void {
    this.adviser.noteText(file, undefined);
    this.tracker.close(file);
  }

  changedOnDisk(paths: string[]): void {
    for (const file of paths) this.adviser.noteChangeOnDisk(file);
    this.tracker.changedOnDisk(paths);
  }

  cancelIndexing(): void {
    this.tracker.indexer.setCancelled(true);
  }

  async dispose(): Promise<void> {
    for (const part of [this.figures, this.ranking, this.adviser]) part.dispose();
    await Promise.all([this.tracker.dispose(), this.surveyor.dispose()]);
  }

  findings(): Finding[] {
    return this.advice().filter((each) => !isLead(each));
  }

  leads(): Finding[] {
    return this.advice().filter(isLead);
  }

  /** The last results may be older than the deletion of their file. */
  private advice(): Finding[] {
    return this.adviser.get().filter(({ file }) => this.tracker.results.get(file));
  }

  health(): Health {
    return this.tracker.health;
  }

  async uses(field: FieldName): Promise<FieldUse[]> {
    await this.tracker.catchUp();
    return (await this.tracker.foreground.ask("uses", [...this.tracker.documents.keys()], field)).result ?? [];
  }

  async hotSpots(): Promise<HotSpots | undefined> {
    await this.tracker.catchUp();
    // A ranking of some files would be reshuffled by the rest.
    this.hasRanked ||= this.tracker.health.indexing !== "running";
    const ranked = this.hasRanked ? (await this.ranking.get()).result : undefined;
    const [findings, leads] = [this.findings(), this.leads()].map((list) => list.map(spotOfFinding));
    const lists = ranked && (this.adviser.hasRun ? { ...ranked, findings, leads } : ranked);
    return lists && filterSpots(lists, ({ file }) => this.tracker.results.get(file) !== undefined);
  }

  async outline(file: string): Promise<FileOutline | undefined> {
    return (await this.tracker.current(file))?.outline;
  }

  async method(
    file: string,
    choose: (outline: FileOutline) => MethodHeading | undefined,
  ): Promise<MethodReport | undefined> {
    const analysis = await this.tracker.current(file);
    const heading = analysis && choose(analysis.outline);
    if (!heading) return undefined;
    const index = analysis.outline.methods.indexOf(heading);
    const { methods } = await this.predict(file, { from: index, to: index + 1, withFootprints: true });
    return this.tracker.isCurrent(analysis) ? methods[0] : this.method(file, choose);
  }

  async report(file: string): Promise<FileReport | undefined> {
    for (;;) {
      const analysis = await this.tracker.current(file);
      if (!analysis) return undefined;
      const version = `${this.tracker.results.version} ${this.tracker.isPartial}`;
      let known = this.reports.get(analysis);
      if (known?.version !== version)
        this.reports.set(analysis, (known = { version, report: this.predictAll(analysis) }));
      const report = await known.report;
      if (report) return report;
    }
  }

  async followers(file: string, position: Position): Promise<Followers | undefined> {
    if (!(await this.tracker.current(file))) return undefined;
    return (await this.tracker.foreground.ask("followers", file, position)).result;
  }

  async foldedPaths(file: string, position: Position): Promise<HoverPaths | undefined> {
    if (!(await this.tracker.current(file))) return undefined;
    return (await this.tracker.foreground.ask("foldedPaths", file, position)).result;
  }

  async layout(file: string, className: string): Promise<LayoutOutcome | undefined> {
    const { analysis, layouts } = await this.laidOut(file);
    return layouts?.[analysis!.outline.classes.findIndex(({ name }) => name === className)];
  }

  async classView(file: string, className: string, waitMs = 0): Promise<ClassView | undefined> {
    const { analysis, layouts } = await this.laidOut(file);
    if (!analysis?.outline.classes.some(({ name }) => name === className)) return undefined;
    const { result: figures, isCurrent } = await this.figures.get(waitMs);
    const report = classReports(analysis, figures, layouts, this.adviser.sharing()).find(
      ({ name }) => name === className,
    )!;
    return { report, partial: this.tracker.isPartial, outdated: !isCurrent };
  }

  private async laidOut(file: string): Promise<{ analysis?: Analysis; layouts?: LayoutOutcome[] }> {
    const analysis = await this.tracker.current(file);
    if (!analysis) return {};
    const { result } = await this.tracker.foreground.ask("layouts", file);
    return this.tracker.isCurrent(analysis) ? { analysis, layouts: result } : this.laidOut(file);
  }

  /** Gives up if the document changes. */
  private async predictAll(analysis: Analysis): Promise<FileReport | undefined> {
    const { outline } = analysis;
    const report: FileReport = { ...outline, methods: [], problems: [...outline.problems] };
    for (let from = 0; from < outline.methods.length;) {
      const { methods, problems, end } = await this.predict(outline.file, { from, slice: SLICE_MS });
      from = end > from ? end : Infinity;
      if (!this.tracker.isCurrent(analysis)) return undefined;
      report.methods.push(...methods);
      report.problems.push(...problems);
    }
    return report;
  }

  private async predict(file: string, choice: MethodChoice): Promise<Predictions> {
    const { isPartial, configuration, foreground } = this.tracker;
    const { result, error } = await foreground.ask("predict", file, choice);
    if (!result) return { methods: [], problems: [internalProblem(file, error)], end: (choice.from ?? 0) + 1 };
    const followsCalls = configuration.settings.depth > 0 && configuration.settings.model !== "paper";
    if (isPartial && followsCalls) for (const method of result.methods) method.partial = true;
    return result;
  }
}
