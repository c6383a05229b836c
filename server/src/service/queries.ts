/** Answers what needs more than one file: chains that follow calls, class figures, advice. It works from summaries alone. */
import { advise } from "../advice/advise";
import { type ClassSharing, classSharing } from "../concurrency/report";
import { Threads } from "../concurrency/threads";
import { isAccess } from "../flow/graph";
import type { HeapQuestion } from "../heap/figures";
import { heapQuestion } from "../heap/question";
import { classMemory, type Memory, rankMemory } from "../heap/report";
import { now } from "../host/clock";
import { readEntry, type Slot, writeEntry } from "../host/cache";
import { hash } from "../host/hash";
import type { Interned } from "../index/records";
import { LazySummary } from "../index/lazy-summary";
import { Program } from "../index/program";
import { methodProblem } from "../index/summarize";
import type { FileSummary, MethodSummary } from "../index/summary";
import { allocationOf } from "../layout/allocation";
import { layoutsOf } from "../layout/layouts";
import { reportLayout } from "../layout/report";
import { classFigures, type ClassFigures } from "../locality/classes";
import { Footprints } from "../locality/footprint/footprint";
import { type MethodSpots, rankHotSpots } from "../locality/hot-spots";
import { usesIn } from "../locality/uses";
import type { Model } from "../odds/model";
import { isShown } from "../predict/calls/effects";
import { followersAt } from "../predict/chain/followers";
import { type ChainContext, foldedPaths, reportMethod } from "../predict/predict";
import { type MethodFormat, type PrintedMethods, printMethods } from "../present/methods";
import type { Heap } from "../profile/heap";
import { applyHeap } from "../profile/heap-odds";
import { type Observed, observedIn } from "../profile/observed";
import { applyProfile } from "../profile/overlay";
import { matchProfile, profiledMethods } from "../profile/profile-match";
import type { Profile } from "../profile/recording";
import type { Finding } from "../protocol/findings";
import type { HotSpot, Ranking } from "../protocol/hot-spots";
import { spanHolds } from "../protocol/positions";
import type { ProfileMatch } from "../protocol/profile-match";
import type { FieldName, FieldUse, Followers, HoverPaths, MethodReport, Position, Problem } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { settleAdvice } from "../refactor/findings";
import type { Texts } from "../refactor/sources";
import { Misses } from "../simulate/misses";
import { sourceFacts } from "../simulate/question";
import type { SourceFacts } from "../simulate/simulate";
import type { DeclaredClass } from "./class-reports";
import { jdkModels } from "./jdk-models";
import { MethodResults } from "./method-results";

export interface StoredSummary {
  bytes: Uint8Array;
  digest: string;
}

export interface Predictions {
  methods: MethodReport[];
  problems: Problem[];
  /** Where in the outline it stopped. */
  end: number;
}

export interface ChangedPredictions extends Omit<Predictions, "methods"> {
  /** By their places in the outline. */
  changes: { index: number; report?: MethodReport }[];
}

/** Which of a file's methods to predict: by default, all. */
export interface MethodChoice {
  /** A range of its outline. */
  from?: number;
  to?: number;
  classes?: string[];
  /** A footprint costs as much again as its method's chain. */
  withFootprints?: boolean;
  /** It stops at the first method that ends after this many milliseconds. */
  slice?: number;
}

export interface PrintedFile extends PrintedMethods {
  problems: Problem[];
}

export interface Advice {
  /** Findings and leads, best first. */
  all: Finding[];
  /** By class id. */
  sharing: Map<string, ClassSharing>;
}

export class Queries {
  readonly program = new Program(hash);
  private readonly stored = new Map<string, StoredSummary>();
  /** For each open document: the reports that `predictChanged` has given. */
  private readonly sent = new Map<string, MethodReport[]>();
  private readonly interned: Interned = new Map();
  private profile: Profile | undefined;
  private heap: Heap | undefined;

  constructor(
    public settings: Settings,
    private readonly model: Model,
    private readonly texts: Texts,
  ) {}

  setSummary(file: string, stored: StoredSummary | undefined): void {
    if (stored) this.stored.set(file, stored);
    else this.stored.delete(file);
    const { heap, profile } = this;
    const overlay = (summary: FileSummary): void => {
      const model = this.settings.model === "paper" ? undefined : this.model;
      if (heap) applyHeap(summary, heap, model);
      if (profile) applyProfile(summary, profile, model, heap);
    };
    const summary = stored && new LazySummary(stored.bytes, this.interned, (heap ?? profile) && overlay);
    this.program.set(file, summary && { digest: stored.digest, summary });
  }

  setProfile(profile: Profile | undefined): void {
    this.profile = profile;
    for (const [file, stored] of this.stored) this.setSummary(file, stored);
  }

  setHeap(heap: Heap | undefined): void {
    this.heap = heap;
    for (const [file, stored] of this.stored) this.setSummary(file, stored);
  }

  get context(): ChainContext {
    const { program, profile, settings } = this;
    const isPaper = settings.model === "paper";
    // A profile of another program would make all of this one look cold.
    const useProfile =
      !!profile && program.memo(profiledMethods, profile, () => !profiledMethods(profile, program).next().done);
    const { fields, warnBelow } = settings;
    const [depth, calibration] = isPaper ? [0, undefined] : [settings.depth, this.model.calibration];
    const models = fields === "memory" && depth > 0 ? jdkModels(this.model) : undefined;
    return { program, fields, useProfile, warnBelow, depth, calibration, models, heap: this.heap };
  }

  private get misses(): Misses | undefined {
    return Misses.of(this.program, this.profile);
  }

  private reportIn(context: ChainContext, method: MethodSummary): MethodReport {
    const report = reportMethod(context, method);
    return this.misses?.onAccesses(report) ?? report;
  }

  /** For an open document, which is asked about again and again. */
  private report(method: MethodSummary, fields = this.settings.fields): MethodReport {
    const compute = (): MethodReport => this.reportIn({ ...this.context, fields, keepsSteps: true }, method);
    return fields === this.settings.fields ? this.program.memo(this.settings, method, compute) : compute();
  }

  predict(
    file: string,
    choice: MethodChoice = {},
    report = (method: MethodSummary) => this.report(method),
  ): Predictions {
    const { from = 0, to, classes, withFootprints, slice = Infinity } = choice;
    const predictions: Predictions = { methods: [], problems: [], end: from };
    const deadline = now() + slice;
    const footprints = withFootprints && new Footprints(this.context, layoutsOf(this.program, this.settings));
    for (const method of this.program.summaryOf(file)?.methods.slice(from, to) ?? []) {
      if (predictions.end > from && now() > deadline) break;
      predictions.end++;
      if (method.failed || classes?.includes(method.heading.class) === false) continue;
      try {
        predictions.methods.push(footprints ? { ...report(method), footprint: footprints.of(method) } : report(method));
      } catch (error) {
        predictions.problems.push(methodProblem(method.heading, error));
      }
    }
    return predictions;
  }

  /** Sending a report costs about as much as making it, so one that the asker has from an earlier call is left out. */
  predictChanged(file: string, choice: MethodChoice, hasEarlier: boolean): ChangedPredictions {
    const sent = (hasEarlier && this.sent.get(file)) || [];
    this.sent.set(file, sent);
    const changes: ChangedPredictions["changes"] = [];
    const { problems, end } = this.predict(file, choice, (method) => {
      const [{ index }, report] = [method, this.report(method)];
      changes.push(sent[index] === report ? { index } : { index, report });
      return (sent[index] = report);
    });
    return { changes, problems, end };
  }

  close(file: string): void {
    this.sent.delete(file);
  }

  /** With a `slot`, what an earlier run printed serves while all that it read is the same. */
  print(file: string, format: MethodFormat, choice: MethodChoice, slot?: Slot, mayStore = true): PrintedFile {
    type Stored = Omit<PrintedFile, "bytes"> & { keys: string[]; state: string };
    const stateOf = (keys: string[]): string => hash(keys.map((key) => this.program.stateOf(key)).join("\n"));
    const entry = slot && readEntry<Stored>(slot);
    if (entry && entry.value.state === stateOf(entry.value.keys))
      return { bytes: entry.blobs[0], omitted: entry.value.omitted, problems: entry.value.problems };

    const { value, keys } = this.program.memos.track(() => {
      const { context } = this;
      return this.predict(file, choice, (method) => this.reportIn(context, method));
    });
    const { bytes, omitted } = printMethods(value.methods, format);
    const { problems } = value;
    if (slot && mayStore) writeEntry(slot, { omitted, problems, keys, state: stateOf(keys) } satisfies Stored, [bytes]);
    return { bytes, omitted, problems };
  }

  followers(file: string, position: Position): Followers | undefined {
    for (const method of this.program.summaryOf(file)?.methods ?? []) {
      const event = method.events.find((each) => isAccess(each) && spanHolds(each, position));
      if (!event) continue;
      // An access that the shown chain leaves out is answered from the chain over all fields.
      const report = this.report(method, isShown(this.context, event) ? undefined : "all");
      const found = followersAt(report.states, position);
      if (found) return { method: report, ...found };
    }
    return undefined;
  }

  /** Of the method whose name is at a position. */
  foldedPaths(file: string, position: Position): HoverPaths | undefined {
    const method = this.program.summaryOf(file)?.methods.find(({ heading }) => spanHolds(heading.nameSpan, position));
    return method && foldedPaths({ ...this.context, keepsSteps: true }, method);
  }

  uses(files: string[], field: FieldName): FieldUse[] {
    return files.flatMap((file) => this.program.summaryOf(file) ?? []).flatMap((summary) => usesIn(summary, field));
  }

  /** With their layouts, which need only their superclasses' summaries. By default, of all files. */
  classes(files = this.program.files()): DeclaredClass[] {
    const layouts = layoutsOf(this.program, this.settings);
    return files.flatMap((file) =>
      (this.program.summaryOf(file)?.classes ?? []).map(({ id, name, label, region, nameSpan, fields }, at) => ({
        id,
        ancestors: this.program.indexOf(file)!.classes[at].ancestors,
        outline: {
          name,
          label,
          file,
          region,
          nameSpan,
          fields: fields.map(({ name, type, nameSpan }) => ({ name, type, nameSpan })),
        },
        outcome: reportLayout(layouts, id),
        allocation: allocationOf(this.program, layouts, id),
        memory: this.heap && classMemory(this.heap, this.program, this.program.summaryOf(file)!.classes[at]),
      })),
    );
  }

  /** By class id. */
  figures(): Map<string, ClassFigures> {
    return classFigures(this.context, this.settings.model);
  }

  advice(fixesLeads = false): Advice {
    const observed: Observed | undefined = this.profile?.kind === "recording" ? observedIn(this.profile) : undefined;
    const threads = new Threads(this.program);
    const all = settleAdvice(advise(this.context, threads, this.settings, observed), this.texts, fixesLeads);
    return { all: this.misses?.rankFindings(all) ?? all, sharing: classSharing(this.program, threads, observed) };
  }

  /** Findings and leads, each with its fix if it has one. */
  fixes(): Finding[] {
    return this.advice(true).all;
  }

  /** With a `slot`, only the methods that a change has reached are predicted again. */
  ranking(slot?: Slot): Ranking {
    const { misses, context } = this;
    // The slot's key tells neither of a replay nor whether the profile fits the sources.
    const own = slot && !misses ? { ...slot, key: `${slot.key} ${context.useProfile}` } : undefined;
    const known = own && new MethodResults<MethodSpots>(this.program, own);
    const ranking = rankHotSpots(context, this.settings.model, misses?.shareOfAccesses.bind(misses), known);
    known?.save();
    return misses ? { misses: misses.lines(), ...ranking } : ranking;
  }

  missingLines(file: string): HotSpot[] {
    return this.misses?.lines([file]) ?? [];
  }

  sourceFacts(): SourceFacts {
    return sourceFacts(this.context, this.settings);
  }

  profileMatch(): ProfileMatch | undefined {
    return this.profile && matchProfile(this.profile, this.program);
  }

  heapQuestion(): HeapQuestion {
    return heapQuestion(this.program, this.settings);
  }

  memory(): Memory | undefined {
    return this.heap && rankMemory(this.heap, this.program, this.settings);
  }
}
