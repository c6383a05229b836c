/** The panel's views in one page that needs no network. Each class is packed by itself, and unpacked when it is opened. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { group } from "d3-array";
import escapeHtml from "escape-html";
import { REPORT_BUNDLE } from "../host/installation";
import { spotOfFinding } from "../protocol/hot-spots";
import {
  CYTOSCAPE_STYLESHEET_ID,
  type PackedClass,
  REPORT_DATA_ID,
  type ReportData,
  type ReportedClass,
} from "../protocol/pages";
import type { ClassReport, MethodReport } from "../protocol/report";
import { hasAccesses } from "../present/wording";
import { parseMethods } from "../present/methods";
import type { Output, Pieces } from "./output";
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

/** As items of a JSON array. One file's chains at a time: those of a whole module take gigabytes as objects. */
async function* packClasses(output: Output, classes: ClassReport[], root: string): AsyncGenerator<string> {
  let next = 0;
  let separator = "";
  function* packUpTo(file: string | undefined, methods: Map<string, MethodReport[]>): Generator<string> {
    for (; next < classes.length && (file === undefined || classes[next].file <= file); next++) {
      const report = classes[next];
      const own = (report.file === file && methods.get(report.name)) || [];
      if (own.length === 0 && report.fields.length === 0) continue;
      const packed = gzipSync(jsonFrom(root, { report, methods: own } satisfies ReportedClass)).toString("base64");
      const { name, label, region } = report;
      yield separator + jsonFrom(root, { name, label, file: report.file, region, packed } satisfies PackedClass);
      separator = ",";
    }
  }
  for await (const printed of output.methods("json")) {
    for (const [file, methods] of group(parseMethods(printed).filter(hasAccesses), (method) => method.file))
      yield* packUpTo(
        file,
        group(methods, (method) => method.class),
      );
  }
  yield* packUpTo(undefined, new Map());
}

export async function* formatHtml(output: Output): Pieces {
  const [classes, ranked, advice] = await Promise.all([output.classes(), output.hotSpots(), output.advice]);
  const [findings, leads] = [advice.findings, advice.leads].map((list) => list.map(spotOfFinding));
  const hotSpots = { ...ranked, memory: output.basis.heap && ranked.memory, findings, leads };
  const folders = ancestorsOf(path.dirname(classes.at(0)?.file ?? process.cwd()));
  const root = folders.find((folder) => classes.every(({ file }) => isWithin(file, folder))) ?? folders.at(-1)!;
  const title = path.basename(root);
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
<script type="application/json" id="${REPORT_DATA_ID}">{"classes":[`;
  const asText = (json: string): string => json.replaceAll("<", "\\u003c");
  for await (const item of packClasses(output, classes, root)) yield asText(item);
  const rest: Omit<ReportData, "classes"> = { title, fields: output.fields, hotSpots, problems: output.problems() };
  yield `],${asText(jsonFrom(root, rest)).slice(1)}</script>
<script>${script}</script>
</body>
</html>
`;
}
