/** What the panel's pages carry for its script. */
import type { Finding } from "./findings";
import type { HotSpots } from "./hot-spots";
import type { Basis } from "./profile-match";
import type { ClassOutline, MethodHeading, Problem } from "./report";
import type { Settings } from "./settings";

/** Cytoscape injects an inline style, which a page's policy refuses, unless an element has this id. */
export const CYTOSCAPE_STYLESHEET_ID = "__________cytoscape_stylesheet";

/** The ids of the HTML report's parts. Each is JSON, in gzip, in Base64, and is unpacked when it is first needed. */
export const REPORT_PARTS = {
  /** A `ReportData`. */
  data: "report-data",
  /** The `SharedSteps` of all chains. */
  steps: "report-steps",
  /** A `Chunk` of some classes and their methods. */
  chunk: (number: number): string => `report-chunk-${number}`,
};

export interface ReportData {
  title: string;
  fields: Settings["fields"];
  basis: Basis;
  hotSpots: Omit<HotSpots, "findings" | "leads">;
  findings: Finding[];
  leads: Finding[];
  problems: Problem[];
  classes: ClassEntry[];
}

/** Enough of a class to find it and link to it. */
export interface ClassEntry extends Pick<ClassOutline, "name" | "label" | "file" | "region"> {
  fields: string[];
  /** Those that access something, in the order of its packed ones. */
  methods: MethodEntry[];
  chunk: number;
  /** Its place among the classes of its chunk, and that of its first method among the methods. */
  classAt: number;
  methodsAt: number;
}

export type MethodEntry = Pick<MethodHeading, "name" | "parameters" | "label" | "line" | "nameSpan" | "regions">;
