/** Answers what needs more than one file: chains that follow calls, and class figures. It works from summaries alone. */
import { performance } from "node:perf_hooks";
import { deserialize } from "node:v8";
import { advise } from "../../advice/advise";
import { settleAdvice } from "../../refactor/findings";
import { isAccess } from "../../flow/graph";
import { classFigures, type ClassFigures } from "../../locality/classes";
import { Footprints } from "../../locality/footprint/footprint";
import { rankHotSpots } from "../../locality/hot-spots";
import { layoutsOf } from "../../layout/layouts";
import { reportLayout } from "../../layout/report";
import { type ClassSharing, classSharing } from "../../concurrency/report";
import type { Observed } from "../../profile/observed";
import { usesIn } from "../../locality/uses";
import { isShown } from "../../predict/calls/effects";
import { Program } from "../../index/program";
import { followersAt } from "../../predict/chain/followers";
import type { Model } from "../../odds/model";
import { foldedPaths, type ChainContext, reportMethod } from "../../predict/predict";
import type { FileIndex, FileSummary } from "../../index/summary";
import type { Finding } from "../../protocol/findings";
import type { Ranking } from "../../protocol/hot-spots";
import type { LayoutOutcome } from "../../protocol/memory";
import { spanHolds } from "../../protocol/positions";
import type {
  FieldName,
  FieldUse,
  Followers,
  HoverPaths,
  MethodReport,
  Position,
  Problem,
} from "../../protocol/report";
import { observedIn } from "../../profile/observed";
import type { Configuration } from "../workers/messages";
import { methodProblem } from "../../index/summarize";

export interface PackedSummary {
  index: FileIndex;
  packed: Uint8Array;
}

export interface Predictions {
  methods: MethodReport[];
  problems: Problem[];
  /** Where in the outline it stopped. */
  end: number;
}

/** Which of a file's methods to predict: by default, all. */
export interface MethodChoice {
  /** A range of its outline. */
  from?: number;
  to?: number;
  classes?: string[];
  withFootprints?: boolean;
  /** It stops at the first method that ends after this many milliseconds. */
  slice?: number;
}

export class Predictor {
  readonly program = new Program();

  constructor(
    public configuration: Configuration,
    private readonly model: Model,
  ) {}

  /** `unpacked` saves unpacking it again. */
  setSummary(file: string, summary: PackedSummary | undefined, unpacked?: FileSummary): void {
    if (!summary) return this.program.delete(file);
    const { index, packed } = summary;
    this.program.set(file, index, () => unpacked ?? (deserialize(packed) as FileSummary));
  }

  get context(): ChainContext {
    const { program, model, configuration } = this;
    const { fields, depth, warnBelow } = configuration.settings;
    const isPaper = configuration.settings.model === "paper";
    return {
      program,
      fields,
      useProfile: program.isProfiled,
      warnBelow,
      depth: isPaper ? 0 : depth,
      calibration: isPaper ? undefined : model.calibration,
    };
  }

  private get observed(): Observed | undefined {
    const { profile } = this.configuration;
    return profile?.kind === "recording" ? observedIn(profile) : undefined;
  }

  predict(file: string, { from = 0, to, classes, withFootprints, slice = Infinity }: MethodChoice = {}): Predictions {
    const { context } = this;
    const predictions: Predictions = { methods: [], problems: [], end: from };
    const deadline = performance.now() + slice;
    const footprints = new Footprints(context, layoutsOf(this.program, this.configuration.settings));
    for (const method of this.program.summaryOf(file)?.methods.slice(from, to) ?? []) {
      if (predictions.end > from && performance.now() > deadline) break;
      predictions.end++;
      if (method.failed || classes?.includes(method.heading.class) === false) continue;
      try {
        const report = reportMethod(context, method);
        if (withFootprints) report.footprint = footprints.of(method);
        predictions.methods.push(report);
      } catch (error) {
        predictions.problems.push(methodProblem(method.heading, error));
      }
    }
    return predictions;
  }

  followers(file: string, position: Position): Followers | undefined {
    const { context } = this;
    for (const method of this.program.summaryOf(file)?.methods ?? []) {
      const event = method.events.find((each) => isAccess(each) && spanHolds(each, position));
      if (!event || !isAccess(event)) continue;
      // An access that the shown chain leaves out is answered from the chain over all fields.
      const report = reportMethod(isShown(context, event) ? context : { ...context, fields: "all" }, method);
      const found = followersAt(report.states, position);
      if (found) return { method: report, ...found };
    }
    return undefined;
  }

  /** Of the method whose name is at a position. */
  foldedPaths(file: string, position: Position): HoverPaths | undefined {
    const method = this.program.summaryOf(file)?.methods.find(({ heading }) => spanHolds(heading.nameSpan, position));
    return method && foldedPaths(this.context, method);
  }

  /** Of the whole program, best first. */
  findings(textOf: (file: string) => string): Finding[] {
    return settleAdvice(advise(this.context, this.configuration.settings, this.observed), textOf);
  }

  /** By class id. It shares its work with `findings`. */
  sharing(): Map<string, ClassSharing> {
    return classSharing(this.program, this.observed);
  }

  /** For the classes of a file's outline. It needs only their superclasses' summaries. */
  layouts(file: string): LayoutOutcome[] {
    const layouts = layoutsOf(this.program, this.configuration.settings);
    return this.program.indexOf(file)?.classes.map(({ id }) => reportLayout(layouts, id)) ?? [];
  }

  uses(files: string[], field: FieldName): FieldUse[] {
    return files.flatMap((file) => this.program.summaryOf(file) ?? []).flatMap((summary) => usesIn(summary, field));
  }

  hotSpots(): Ranking {
    return rankHotSpots(this.context, this.configuration.settings.model);
  }

  /** By class id. */
  classFigures(): Map<string, ClassFigures> {
    return classFigures(this.context, this.configuration.settings.model);
  }
}
