/** The summary and the panel's views in one page that needs no network. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { group } from "d3-array";
import escapeHtml from "escape-html";
import { ancestorsOf, isFile, isWithin } from "../host/files";
import { REPORT_BUNDLE } from "../host/installation";
import { distinctLabels } from "../present/distinct-names";
import { parseMethods } from "../present/methods";
import { ChainPacker } from "../present/packed-chains";
import { hasAccesses } from "../present/wording";
import { type ClassEntry, CYTOSCAPE_STYLESHEET_ID, REPORT_PARTS, type ReportData } from "../protocol/pages";
import type { ClassReport, MethodReport } from "../protocol/report";
import type { Output, Pieces } from "./output";

/** Neighbouring classes compress well together, and a browser unpacks about this many methods at once. */
const CHUNK_METHODS = 300;
/** Folders that every project has, and so name none. */
const CONVENTIONAL_FOLDER = /^(src|source|sources|main|test|java)$/;

type ToJson = (value: object) => string;

/** Files are named from the folder that holds them all, since a report is passed on. */
function jsonFrom(root: string): ToJson {
  const relative = new Map<string, string>();
  const nameOf = (file: string): string =>
    (isWithin(file, root) ? path.relative(root, file) : path.basename(file)).replaceAll(path.sep, "/");
  const rename = (file: string): string => {
    if (!relative.has(file)) relative.set(file, nameOf(file));
    return relative.get(file)!;
  };
  // A chunk has its methods' files as one column.
  return (value) =>
    JSON.stringify(value, (key, each: unknown) =>
      key !== "file" || !each ? each : Array.isArray(each) ? (each as string[]).map(rename) : rename(each as string),
    );
}

function part(id: string, json: string): string {
  return `<script type="text/plain" id="${id}">${gzipSync(json).toString("base64")}</script>\n`;
}

/** One file's chains at a time: those of a whole module take gigabytes as objects. */
async function* withMethods(output: Output, classes: ClassReport[]): AsyncGenerator<[ClassReport, MethodReport[]]> {
  let next = 0;
  for await (const printed of output.methods("json")) {
    for (const [file, methods] of group(parseMethods(printed).filter(hasAccesses), (method) => method.file)) {
      const byClass = group(methods, (method) => method.class);
      for (; next < classes.length && classes[next].file <= file; next++)
        yield [classes[next], (classes[next].file === file && byClass.get(classes[next].name)) || []];
    }
  }
  for (const rest of classes.slice(next)) yield [rest, []];
}

/** Returns the entries of the classes that it has written. */
async function* classParts(
  output: Output,
  classes: ClassReport[],
  toJson: ToJson,
): AsyncGenerator<string, ClassEntry[]> {
  const packer = new ChainPacker();
  const entries: ClassEntry[] = [];
  let chunk = { number: 0, classes: [] as ClassReport[], methods: [] as MethodReport[] };
  const chunkPart = (): string =>
    part(REPORT_PARTS.chunk(chunk.number), toJson(packer.chunk(chunk.classes, chunk.methods)));
  for await (const [report, found] of withMethods(output, classes)) {
    if (found.length === 0 && report.fields.length === 0 && !report.heap) continue;
    const labels = distinctLabels(found);
    const methods = found.map((method) => ({ ...method, label: labels.get(method)! }));
    entries.push({
      ...{ name: report.name, label: report.label, file: report.file, region: report.region },
      ...{ chunk: chunk.number, classAt: chunk.classes.length, methodsAt: chunk.methods.length },
      fields: report.fields.map(({ name }) => name),
      methods: methods.map(({ name, parameters, label, line, nameSpan, regions }) => {
        return { name, parameters, label, line, nameSpan, regions };
      }),
    });
    chunk.classes.push(report);
    if (chunk.methods.push(...methods) < CHUNK_METHODS) continue;
    yield chunkPart();
    chunk = { number: chunk.number + 1, classes: [], methods: [] };
  }
  yield chunkPart();
  yield part(REPORT_PARTS.steps, toJson(packer.shared()));
  return entries;
}

/** The folder that holds them all, and those above it. */
function foldersAround(files: string[]): string[] {
  const folders = ancestorsOf(path.dirname(files.at(0) ?? process.cwd()));
  const around = folders.filter((folder) => files.every((file) => isWithin(file, folder)));
  return around.length > 0 ? around : folders.slice(-1);
}

function titleOf({ inputs, method, class: className }: Output): string {
  const [first] = inputs;
  const folders = inputs.length === 1 && !isFile(first) ? ancestorsOf(first) : foldersAround(inputs);
  const project = folders.map((folder) => path.basename(folder)).find((name) => !CONVENTIONAL_FOLDER.test(name));
  return [method ?? className, project].filter(Boolean).join(" in ") || "Report";
}

export async function* formatHtml(output: Output): Pieces {
  const [classes, ranked, advice] = await Promise.all([output.classes(), output.hotSpots(), output.advice]);
  const toJson = jsonFrom(foldersAround(classes.map(({ file }) => file))[0]);
  const title = titleOf(output);
  const [script, style] = ["js", "css"].map((ending) => readFileSync(`${REPORT_BUNDLE}.${ending}`, "utf8"));
  const allowed = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}`;
  yield `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}: memory and locality</title>
<style id="${CYTOSCAPE_STYLESHEET_ID}">${style}</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
`;
  const entries = yield* classParts(output, classes, toJson);
  const { fields, basis } = output;
  const hotSpots = { ...ranked, memory: basis.heap && ranked.memory };
  const data: ReportData = { title, fields, basis, hotSpots, ...advice, problems: output.problems(), classes: entries };
  yield `${part(REPORT_PARTS.data, toJson(data))}<script>${script}</script>
</body>
</html>
`;
}
