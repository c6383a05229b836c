/** The panel's views in one page that needs no network. Each class is packed by itself, and unpacked when it is opened. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { group } from "d3-array";
import escapeHtml from "escape-html";
import { REPORT_BUNDLE } from "../host/installation";
import {
  CYTOSCAPE_STYLESHEET_ID,
  type PackedClass,
  REPORT_DATA_ID,
  type ReportData,
  type ReportedClass,
} from "../protocol/pages";
import type { ClassReport, MethodReport } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { hasAccesses } from "../present/wording";
import { type BatchResult, methodsOf } from "../service/batch";
import { ancestorsOf, isWithin } from "../host/files";

/** Files are named from the folder that holds them all, since a report is passed on. */
function jsonFrom(root: string, value: object): string {
  const relative = new Map<string, string>();
  return JSON.stringify(value, (key, each: unknown) => {
    if (typeof each !== "string" || key !== "file") return each;
    if (!relative.has(each)) relative.set(each, isWithin(each, root) ? path.relative(root, each) : path.basename(each));
    return relative.get(each)!.replaceAll(path.sep, "/");
  });
}

function packClasses(result: BatchResult, root: string): PackedClass[] {
  const keyOf = (file: string, name: string): string => `${name} ${file}`;
  const waiting = new Map(result.classes.map((report) => [keyOf(report.file, report.name), report]));
  const packed = new Map<ClassReport, string>();
  const pack = (report: ClassReport, methods: MethodReport[]): unknown =>
    packed.set(report, gzipSync(jsonFrom(root, { report, methods } satisfies ReportedClass)).toString("base64"));
  // One file's chains at a time: those of a whole module take gigabytes as objects.
  for (const json of result.methodsJson) {
    const methods = [...methodsOf({ methodsJson: [json] })].filter(hasAccesses);
    for (const [key, own] of group(methods, (method) => keyOf(method.file, method.class))) pack(waiting.get(key)!, own);
  }
  for (const report of result.classes) if (!packed.has(report) && report.fields.length > 0) pack(report, []);
  return result.classes.flatMap((report) => {
    const { name, label, file, region } = report;
    return packed.has(report) ? { name, label, file, region, packed: packed.get(report)! } : [];
  });
}

export function* formatHtml(result: BatchResult, { fields }: Pick<Settings, "fields">): Generator<string> {
  const { classes, hotSpots, problems } = result;
  const folders = ancestorsOf(path.dirname(classes.at(0)?.file ?? process.cwd()));
  const root = folders.find((folder) => classes.every(({ file }) => isWithin(file, folder))) ?? folders.at(-1)!;
  const title = path.basename(root);
  const data: ReportData = { title, fields, hotSpots, problems, classes: packClasses(result, root) };
  const [script, style] = ["js", "css"].map((ending) => readFileSync(`${REPORT_BUNDLE}.${ending}`, "utf8"));
  const allowed = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}`;
  yield `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>OOPredictor: ${escapeHtml(title)}</title>
<style id="${CYTOSCAPE_STYLESHEET_ID}">${style}</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="${REPORT_DATA_ID}">${jsonFrom(root, data).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
