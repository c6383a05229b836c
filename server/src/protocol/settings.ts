import type { RuleName } from "./findings";
import { DEFAULT_JVM, type JvmSettings } from "./jvm";

export const FIELD_FILTERS = ["references", "all"] as const;
export const MODELS = ["default", "paper"] as const;

export const MAX_DEPTH = 32;
/** It holds `Settings`, for both the editor and the command line. */
export const PROJECT_FILE = "oopredictor.json";

export interface Settings extends JvmSettings {
  /** Which fields chains follow. Hotness and affinity always cover all. */
  fields: (typeof FIELD_FILTERS)[number];
  model: (typeof MODELS)[number];
  /** How many calls deep a chain follows. */
  depth: number;
  /** A method is hard to predict below this predictability. */
  warnBelow: number;
  /** Jars and class folders, beside those that Maven or Gradle has downloaded. */
  classpath: string[];
  disabledRules: RuleName[];
  /** The path of a recording or of samples. */
  profile?: string;
}

export const DEFAULT_SETTINGS: Settings = {
  fields: "references",
  model: "default",
  depth: 8,
  warnBelow: 0.35,
  classpath: [],
  disabledRules: [],
  ...DEFAULT_JVM,
};
