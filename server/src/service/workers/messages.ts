/** What the main thread and a worker say to each other. */
import type { ClassFigures } from "../../locality/classes";
import type { ClassSharing } from "../../concurrency/report";
import type { Finding } from "../../protocol/findings";
import type { Ranking } from "../../protocol/hot-spots";
import type { LayoutOutcome } from "../../protocol/memory";
import type { FieldName, FieldUse, Followers, HoverPaths, Position, Problem } from "../../protocol/report";
import type { Settings } from "../../protocol/settings";
import type { Profile } from "../../profile/recording";
import type { Analysis } from "../engine/engine";
import type { MethodChoice, PackedSummary, Predictions } from "../engine/predictor";
import type { Module } from "../../project/project";

export interface Configuration {
  modules: Module[];
  settings: Settings;
  profile?: Profile;
}

/** What a worker can be asked. */
export interface Tasks {
  analyze(file: string): Analysis;
  predict(file: string, choice: MethodChoice): Predictions;
  /** The methods as a JSON array, which is far cheaper to send, keep and print. */
  predictAsJson(file: string, choice: MethodChoice): { json: Uint8Array; problems: Problem[] };
  followers(file: string, position: Position): Followers | undefined;
  foldedPaths(file: string, position: Position): HoverPaths | undefined;
  findings(): Finding[];
  sharing(): Map<string, ClassSharing>;
  layouts(file: string): LayoutOutcome[];
  uses(files: string[], field: FieldName): FieldUse[];
  hotSpots(): Ranking;
  classFigures(): Map<string, ClassFigures>;
}

export interface Job {
  task: keyof Tasks;
  args: unknown[];
  /** What has changed since the worker's last job. A file with no text is to be read from disk again. */
  configuration?: Configuration;
  texts: [file: string, text: string | undefined][];
  summaries: [file: string, summary: PackedSummary | undefined][];
}

/** A task that threw, or whose worker died, has an `error`. */
export type Answer<Result> = { result: Result; error?: undefined } | { result?: undefined; error: string };
