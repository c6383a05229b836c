/** Reads settings as users write them: in an editor's section, or in a project file that the command line reads too. */
// Its CommonJS build loads its parts in a way that a bundler can't follow.
import {
  findNodeAtLocation,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import type { Problem } from "../protocol/report";
import { PROJECT_FILE, type SettingName, SETTINGS, type Settings, type ValueSchema } from "../protocol/settings";
import { Lines } from "../syntax/lines";
import { existsSync, fileProblem, isFile, readText } from "../host/files";
import { path } from "../host/paths";
import { projectFoldersFrom } from "./surroundings";

/** Finishes the sentence "It must be …". */
function expected(schema: ValueSchema): string {
  if ("enum" in schema) return `one of ${schema.enum.join(", ")}`;
  if ("minimum" in schema)
    return `a ${schema.type === "integer" ? "whole " : ""}number from ${schema.minimum} to ${schema.maximum}`;
  if (typeof schema.type === "object") return "a path, or a list of paths";
  if ("items" in schema)
    return `a list of ${"enum" in schema.items ? `some of ${schema.items.enum.join(", ")}` : "paths"}`;
  return schema.type === "boolean" ? "true or false" : "a path";
}

/** Relative paths are looked up in `folders`. A list leaves out each item that it passes to `refuse`. */
function readValue(schema: ValueSchema, value: unknown, folders: string[], refuse: (item: unknown) => void): unknown {
  if ("enum" in schema) return schema.enum.find((each) => String(each) === String(value));
  if ("minimum" in schema) {
    const isNumber = typeof value === "number" && (schema.type === "number" || Number.isInteger(value));
    return isNumber && value >= schema.minimum && value <= schema.maximum ? value : undefined;
  }
  if (schema.type === "boolean") return typeof value === "boolean" ? value : undefined;
  if (schema.type === "string") return locate(value, folders).at(0);
  if (!Array.isArray(value)) return typeof schema.type === "object" ? locate(value, folders).at(0) : undefined;
  const { items } = schema;
  return value.flatMap((item) => {
    const found = "enum" in items ? items.enum.filter((each) => each === item) : locate(item, folders);
    if (found.length === 0 && item !== "") refuse(item);
    return typeof schema.type === "object" ? found.slice(0, 1) : found;
  });
}

/** The places that a path may mean. */
export function locate(entry: unknown, folders: string[]): string[] {
  if (typeof entry !== "string" || entry === "") return [];
  if (path.isAbsolute(entry)) return [entry];
  const candidates = folders.map((folder) => path.resolve(folder, entry));
  const found = candidates.filter((candidate) => existsSync(candidate));
  // An entry that is nowhere stays in, to be reported when it is opened.
  return found.length > 0 ? found : candidates.slice(0, 1);
}

export interface Complaint {
  name: string;
  message: string;
}

export function wrongValue(name: string, value: unknown, expects: string): Complaint {
  return { name, message: `${JSON.stringify(value)} is not valid: "${name}" must be ${expects}.` };
}

export function unknownName(name: string, names: readonly string[]): Complaint {
  return { name, message: `There is no setting "${name}". There are: ${names.join(", ")}.` };
}

/** What is wrong is left out, with a complaint. */
export function readSettings(
  written: object,
  folders: string[],
): { settings: Partial<Settings>; complaints: Complaint[] } {
  const settings: Record<string, unknown> = {};
  const complaints: Complaint[] = [];
  for (const [name, value] of Object.entries(written)) {
    if (!Object.hasOwn(SETTINGS, name)) {
      if (name !== "$schema") complaints.push(unknownName(name, Object.keys(SETTINGS)));
      continue;
    }
    const schema = SETTINGS[name as SettingName];
    const refuse = (wrong: unknown): void => void complaints.push(wrongValue(name, wrong, expected(schema)));
    const read = readValue(schema, value, folders, refuse);
    if (read !== undefined) settings[name] = read;
    else if (value !== "") refuse(value);
  }
  return { settings, complaints };
}

export interface ProjectSettings {
  settings: Partial<Settings>;
  problems: Problem[];
}

/** From the nearest project file at or above each folder. One analysis has one set of settings, so they must agree. */
export function readProjectSettings(folders: string[]): ProjectSettings {
  const nearest = (folder: string): string[] =>
    [folder, ...projectFoldersFrom(folder)]
      .map((each) => path.join(each, PROJECT_FILE))
      .filter(isFile)
      .slice(0, 1);
  const project: ProjectSettings = { settings: {}, problems: [] };
  for (const file of new Set(folders.flatMap(nearest).sort())) {
    const { settings, problems, lineOf } = readProjectFile(file);
    const earlier: Record<string, unknown> = project.settings;
    for (const [name, value] of Object.entries(settings)) {
      if (name === "classpath") earlier[name] = [...(project.settings.classpath ?? []), ...settings.classpath!];
      else if (!isSameValue((earlier[name] ??= value), value))
        problems.push(
          fileProblem(file, `"${name}" differs from that in another folder's ${PROJECT_FILE}.`, lineOf?.(name)),
        );
    }
    project.problems.push(...problems);
  }
  return project;
}

function isSameValue(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.every((item) => b.includes(item)) && b.every((item) => a.includes(item));
}

function readProjectFile(file: string): ProjectSettings & { lineOf?: (name: string) => number } {
  const refusal = (message: string, line?: number): ProjectSettings => ({
    settings: {},
    problems: [fileProblem(file, message, line)],
  });
  let text: string;
  try {
    text = readText(file);
  } catch (error) {
    return refusal(`This file can't be read. ${(error as Error).message}`);
  }
  if (text.includes("\0")) return refusal("This file is not UTF-8. Save it as UTF-8.");
  const errors: ParseError[] = [];
  const written: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors.length > 0) {
    const [{ error, offset }] = errors;
    const cause = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
    return refusal(`This is not valid JSON: ${cause.toLowerCase()}.`, new Lines(text).line(offset));
  }
  if (typeof written !== "object" || Array.isArray(written)) return refusal("It must hold one JSON object.");
  const { settings, complaints } = readSettings(written!, [path.dirname(file)]);
  const [tree, lines] = [parseTree(text), new Lines(text)];
  const lineOf = (name: string): number => lines.line(findNodeAtLocation(tree!, [name])!.parent!.offset);
  return {
    settings,
    lineOf,
    problems: complaints.map(({ name, message }) => fileProblem(file, message, lineOf(name))),
  };
}
