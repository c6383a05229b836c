/** What the formats of `analyze` print. Each part is worked out only if a format asks for it. */
import type { MethodFormat, PrintedMethods } from "../present/methods";
import type { Finding } from "../protocol/findings";
import type { HotSpots } from "../protocol/hot-spots";
import type { ClassReport, Problem } from "../protocol/report";
import type { Settings } from "../protocol/settings";

export interface Selection {
  class?: string;
  method?: string;
}

export interface Output extends Selection {
  inputs: string[];
  fields: Settings["fields"];
  /** File by file. All of them together can take gigabytes. */
  methods: (format: MethodFormat) => AsyncIterable<PrintedMethods> | PrintedMethods[];
  classes: () => Promise<ClassReport[]>;
  advice: Promise<{ findings: Finding[]; leads: Finding[] }>;
  hotSpots: () => Promise<HotSpots | undefined>;
  /** Those met so far. */
  problems: () => Problem[];
}

export type Pieces = AsyncGenerator<string | Uint8Array>;
