/** Reads settings as users write them: in an editor's section, or in a project file that the command line reads too. */
import { existsSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
// Its CommonJS build loads its parts in a way that a bundler can't follow.
import {
  findNodeAtLocation,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { RULE_NAMES } from "../protocol/findings";
import { CACHE_LINES, JVMS } from "../protocol/jvm";
import type { Problem } from "../protocol/report";
import { FIELD_FILTERS, MAX_DEPTH, MODELS, PROJECT_FILE, type Settings } from "../protocol/settings";
import { Lines } from "../syntax/lines";
import { fileProblem, isFile, readText } from "../host/files";
import { projectFoldersFrom } from "./surroundings";

interface Reader<Value> {
  /** Finishes the sentence "It must be …". */
  expects: string;
  /** Relative paths are looked up in `folders`. A list leaves out each item that it passes to `refuse`. */
  read: (value: unknown, folders: string[], refuse: (item: unknown) => void) => Value | undefined;
}

function oneOf<Choice extends string | number>(choices: readonly Choice[]): Reader<Choice> {
  return {
    expects: `one of ${choices.join(", ")}`,
    read: (value) => choices.find((each) => String(each) === String(value)),
  };
}

function listOf<Item>(expects: string, readItem: (item: unknown, folders: string[]) => Item[]): Reader<Item[]> {
  const read: Reader<Item[]>["read"] = (value, folders, refuse) =>
    Array.isArray(value)
      ? value.flatMap((item) => {
          const items = readItem(item, folders);
          if (items.length === 0 && item !== "") refuse(item);
          return items;
        })
      : undefined;
  return { expects, read };
}

const FLAG: Reader<boolean> = {
  expects: "true or false",
  read: (value) => (typeof value === "boolean" ? value : undefined),
};

const READERS: { [Name in keyof Settings]-?: Reader<Settings[Name]> } = {
  fields: oneOf(FIELD_FILTERS),
  model: oneOf(MODELS),
  depth: {
    expects: `a whole number from 0 to ${MAX_DEPTH}`,
    read: (value) =>
      Number.isInteger(value) && Number(value) >= 0 && Number(value) <= MAX_DEPTH ? Number(value) : undefined,
  },
  warnBelow: {
    expects: "a number from 0 to 1",
    read: (value) => (typeof value === "number" && value >= 0 && value <= 1 ? value : undefined),
  },
  jvm: oneOf(JVMS),
  compressedOops: FLAG,
  restrictContended: FLAG,
  cacheLine: oneOf(CACHE_LINES),
  disabledRules: listOf(`a list of some of ${RULE_NAMES.join(", ")}`, (item) =>
    RULE_NAMES.filter((rule) => rule === item),
  ),
  classpath: listOf("a list of paths", locate),
  profile: { expects: "a path", read: (value, folders) => locate(value, folders).at(0) },
};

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
    if (!Object.hasOwn(READERS, name)) {
      if (name !== "$schema") complaints.push(unknownName(name, Object.keys(READERS)));
      continue;
    }
    const reader = READERS[name as keyof Settings];
    const refuse = (wrong: unknown): void => void complaints.push(wrongValue(name, wrong, reader.expects));
    const read = reader.read(value, folders, refuse);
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
  return Array.isArray(a) && Array.isArray(b) ? isDeepStrictEqual(new Set(a), new Set(b)) : a === b;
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
