/** What the panel's pages carry for its script. */
import type { HotSpots } from "./hot-spots";
import type { ClassOutline, ClassReport, MethodReport, Problem } from "./report";
import type { Settings } from "./settings";

/** Cytoscape injects an inline style, which a page's policy refuses, unless an element has this id. */
export const CYTOSCAPE_STYLESHEET_ID = "__________cytoscape_stylesheet";
export const REPORT_DATA_ID = "report-data";

export interface ReportData {
  title: string;
  fields: Settings["fields"];
  hotSpots?: HotSpots;
  problems: Problem[];
  classes: PackedClass[];
}

export interface PackedClass extends Pick<ClassOutline, "name" | "label" | "file" | "region"> {
  /** A `ReportedClass` as JSON, in gzip, in Base64. */
  packed: string;
}

export interface ReportedClass {
  report: ClassReport;
  /** Those that access something. */
  methods: MethodReport[];
}
