/** Reads settings as users write them: in an editor's section, or in a project file that the command line reads too. */
import { existsSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
// Its CommonJS build loads its parts in a way that a bundler can't follow.
import { parse, type ParseError, printParseErrorCode } from "jsonc-parser/lib/esm/main.js";
import { RULE_NAMES } from "../protocol/findings";
import { JVMS } from "../protocol/jvm";
import type { Problem } from "../protocol/report";
import { FIELD_FILTERS, MAX_DEPTH, MODELS, PROJECT_FILE, type Settings } from "../protocol/settings";
import { Lines } from "../syntax/lines";
import { fileProblem, isFile, readText } from "./files";
import { projectFoldersFrom } from "./discovery/surroundings";

interface Reader<Value> {
  /** Finishes the sentence "It must be …". */
  expects: string;
  /** Relative paths are looked up in `folders`. */
  read: (value: unknown, folders: string[]) => Value | undefined;
}

function oneOf<Choice extends string>(choices: readonly Choice[]): Reader<Choice> {
  return { expects: `one of ${choices.join(", ")}`, read: (value) => choices.find((each) => each === String(value)) };
}

const FLAG: Reader<boolean> = {
  expects: "true or false",
  read: (value) => (typeof value === "boolean" ? value : undefined),
};

const READERS: { [Name in keyof Settings]-?: Reader<Settings[Name]> } = {
  fields: oneOf(FIELD_FILTERS),
  model: oneOf(MODELS),
  depth: {
    expects: "a whole number, 0 or more",
    read: (value) => (Number.isInteger(value) && Number(value) >= 0 ? Math.min(Number(value), MAX_DEPTH) : undefined),
  },
  warnBelow: {
    expects: "a number from 0 to 1",
    read: (value) => (typeof value === "number" && value >= 0 && value <= 1 ? value : undefined),
  },
  jvm: oneOf(JVMS),
  compressedOops: FLAG,
  restrictContended: FLAG,
  disabledRules: {
    expects: `a list of some of ${RULE_NAMES.join(", ")}`,
    read: (value) =>
      Array.isArray(value) && value.every((name) => RULE_NAMES.some((rule) => rule === name))
        ? RULE_NAMES.filter((rule) => value.includes(rule))
        : undefined,
  },
  classpath: {
    expects: "a list of paths",
    read: (value, folders) => (Array.isArray(value) ? value.flatMap((entry) => locate(entry, folders)) : undefined),
  },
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

/** What is wrong is left out, with a complaint. */
export function readSettings(
  written: object,
  folders: string[],
): { settings: Partial<Settings>; complaints: string[] } {
  const settings: Record<string, unknown> = {};
  const complaints: string[] = [];
  for (const [name, value] of Object.entries(written)) {
    const reader = Object.hasOwn(READERS, name) ? READERS[name as keyof Settings] : undefined;
    const read = reader?.read(value, folders);
    if (read !== undefined) settings[name] = read;
    else if (reader && value !== "") complaints.push(`"${name}" must be ${reader.expects}.`);
    else if (!reader && name !== "$schema")
      complaints.push(`There is no setting "${name}". There are: ${Object.keys(READERS).join(", ")}.`);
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
    const { settings, problems } = readProjectFile(file);
    const earlier: Record<string, unknown> = project.settings;
    for (const [name, value] of Object.entries(settings)) {
      if (name === "classpath") earlier[name] = [...(project.settings.classpath ?? []), ...settings.classpath!];
      else if (!isDeepStrictEqual((earlier[name] ??= value), value))
        problems.push(fileProblem(file, `"${name}" differs from that in another folder's ${PROJECT_FILE}.`));
    }
    project.problems.push(...problems);
  }
  return project;
}

function readProjectFile(file: string): ProjectSettings {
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
  return { settings, problems: complaints.map((message) => fileProblem(file, message)) };
}
