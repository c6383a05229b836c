/** Findings and the thread analyses need the whole program. They are worked out once typing has paused. */
import { performance } from "node:perf_hooks";
import { isDeepStrictEqual } from "node:util";
import type { ClassSharing } from "../../concurrency/report";
import { type Finding, RULE_NAMES } from "../../protocol/findings";
import { textOrEmpty } from "../../host/files";
import type { SessionListener } from "../session";
import { type Analyst, internalProblem } from "../workers/analyst";
import type { Configuration } from "../workers/messages";
import { carry, type Change, changeBetween, wholeFile } from "./carry";
import type { Surveyor } from "./surveyor";
import type { Tracker } from "./tracker";

const PAUSE_MS = { small: 200, large: 2_000 };
/** After working for some time, it rests for this many times as long. */
const REST = 3;

/** What a set of findings was worked out from. */
interface Basis {
  configuration: Configuration;
  version: number;
  changeCount: number;
}

export class Adviser {
  private findings: Finding[] = [];
  private shared = new Map<string, ClassSharing>();
  private basis: Basis | undefined;
  private changeCount = 0;
  /** While the worker is busy: the changes that it doesn't know of. */
  private missed: Change[] | undefined;
  private isRunning = false;
  private isDisposed = false;
  private restUntil = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly tracker: Tracker,
    private readonly surveyor: Surveyor,
    private readonly listener: SessionListener,
  ) {}

  get hasRun(): boolean {
    return this.basis !== undefined;
  }

  /** Answers at once. Findings that are out of date have no fixes, and newer ones are on their way. */
  get(): Finding[] {
    if (this.isCurrent()) return this.findings;
    this.timer ??= this.refreshLater();
    const { disabledRules } = this.tracker.configuration.settings;
    return this.findings
      .filter(({ rule }) => !disabledRules.includes(rule))
      .map((each) => ({ ...each, fix: undefined }));
  }

  /** By class id. It answers at once too, so that no hover waits for the thread analyses. */
  sharing(): ReadonlyMap<string, ClassSharing> {
    if (!this.isCurrent()) this.timer ??= this.refreshLater();
    return this.shared;
  }

  /** Call it before the tracker hears of it. With no text, the file on disk counts again. */
  noteText(file: string, text: string | undefined): void {
    this.surveyor.noteChange(file);
    const before = this.tracker.documents.get(file) ?? textOrEmpty(file);
    const after = text ?? textOrEmpty(file);
    if (before !== after) this.apply(changeBetween(file, before, after));
  }

  noteChangeOnDisk(file: string): void {
    if (this.tracker.documents.has(file)) return;
    this.surveyor.noteChange(file);
    if (this.tracker.results.get(file)) this.apply(wholeFile(file));
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
  }

  private apply(change: Change): void {
    this.changeCount++;
    this.findings = carry(this.findings, change);
    this.missed?.push(change);
    clearTimeout(this.timer);
    this.timer &&= this.refreshLater();
  }

  private isCurrent(): boolean {
    const { results, configuration, indexer } = this.tracker;
    const { basis } = this;
    const isSame = basis?.changeCount === this.changeCount && basis.configuration === configuration;
    return isSame && basis.version === results.version && !indexer.hasWork;
  }

  private refreshLater(): NodeJS.Timeout {
    const pause = this.tracker.isSmall ? PAUSE_MS.small : PAUSE_MS.large;
    return setTimeout(() => void this.refresh(), Math.max(pause, this.restUntil - performance.now())).unref();
  }

  private async refresh(): Promise<void> {
    this.timer = undefined;
    if (this.isRunning) return;
    this.isRunning = true;
    const { tracker, changeCount } = this;
    await tracker.catchUp();
    // "Never handed out" can be said only of all files. The end of indexing makes the editor ask again.
    const isReady = !tracker.indexer.hasWork && !this.isDisposed;
    const wasOutdated = isReady && changeCount === this.changeCount && !this.isCurrent();
    if (wasOutdated) await this.surveyor.run((analyst) => this.compute(analyst));
    this.isRunning = false;
    if (isReady && !this.isDisposed && !this.isCurrent()) this.timer ??= this.refreshLater();
  }

  private async compute(analyst: Analyst): Promise<void> {
    const { results, configuration, isSmall } = this.tracker;
    const basis = { configuration, version: results.version, changeCount: this.changeCount };
    const started = performance.now();
    const missed: Change[] = (this.missed = []);
    const isOff = RULE_NAMES.every((rule) => configuration.settings.disabledRules.includes(rule));
    const { result = [], error } = isOff ? { result: [], error: undefined } : await analyst.ask("findings");
    if (this.isDisposed) return;
    const { result: shared = this.shared } = await analyst.ask("sharing");
    if (this.isDisposed) return;
    const isSharingNew = !isDeepStrictEqual(shared, this.shared);
    this.shared = shared;
    if (error) this.listener.problem(internalProblem([...results.files()][0], `No findings. ${error}`));

    const [before, isFirst] = [this.findings, !this.hasRun];
    [this.findings, this.basis, this.missed] = [missed.reduce(carry, result), basis, undefined];
    if (isFirst || isSharingNew || !isDeepStrictEqual(before, this.findings)) this.listener.resultsChanged();
    if (!isSmall) this.restUntil = performance.now() + REST * (performance.now() - started);
  }
}
