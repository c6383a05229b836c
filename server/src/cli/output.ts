/** What the formats of `analyze` print. Each part is worked out only if a format asks for it. */
import type { MethodFormat, PrintedMethods } from "../present/methods";
import type { Finding } from "../protocol/findings";
import type { Basis } from "../protocol/profile-match";
import type { ClassReport, Problem, Report } from "../protocol/report";
import type { Settings } from "../protocol/settings";

export interface Selection {
  class?: string;
  method?: string;
}

export interface Output extends Selection {
  inputs: string[];
  copyOrder?: true;
  /** A run that fails for its findings must name them all. */
  failOnFindings?: true;
  /** The arguments that name the same sources and libraries again. */
  sourceArguments: string[];
  fields: Settings["fields"];
  /** File by file. All of them together can take gigabytes. */
  methods: (format: MethodFormat) => AsyncIterable<PrintedMethods> | PrintedMethods[];
  classes: () => Promise<ClassReport[]>;
  advice: Promise<{ findings: Finding[]; leads: Finding[] }>;
  hotSpots: () => Promise<Report["hotSpots"]>;
  basis: Basis;
  /** Those met so far. */
  problems: () => Problem[];
}

export type Pieces = AsyncGenerator<string | Uint8Array>;
