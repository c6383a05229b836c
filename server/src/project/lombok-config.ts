/** Works out what `lombok.config` files set for a folder, by the rules of projectlombok.org/features/configuration. */
import { LOMBOK_KEYS, type LombokConfig, type LombokValues } from "../symbols/lombok/config";
import { isFile, textOrEmpty, unlessFailing } from "../host/files";
import { path } from "../host/paths";
import { environment, homedir } from "../host/system";
import { readZipText } from "./libraries/zip";
import { LOMBOK_CONFIG } from "./markers";
import { memoize } from "./memoize";
import type { Trust } from "./trust";

const STOP = "config.stopbubbling";
const ASSIGNMENT = /^(\S*?)\s*([-+]?=)\s*(.*)$/;
const IN_ARCHIVE = /^(.*\.(?:jar|zip))!(.+)$/;

/** Lombok ignores the case of keys. */
const KEYS = new Map(
  Object.entries(LOMBOK_KEYS).map(([name, type]) => [`lombok.${name.toLowerCase()}`, { name, type }]),
);

interface Instruction {
  key: string;
  operator: string;
  value: string;
}

interface ConfigFile {
  /** An entry of an archive is named `archive!entry`. */
  imports: string[];
  instructions: Instruction[];
}

/** Returns a function that gives nothing for a folder in which no key of ours is set. */
export function createLombokReader({ mayOpen }: Trust): (folder: string) => LombokConfig | undefined {
  const read = memoize((file: string) => parse(textOf(file), file));

  /** The file and its imports, each before those that it overrules. A file counts once, where it is strongest. */
  function withImports(file: string): string[] {
    const seen = new Set<string>();
    const visit = (current: string): void => {
      if (seen.has(current)) return;
      seen.add(current);
      for (const name of read(current).imports.toReversed())
        if (mayOpen(IN_ARCHIVE.exec(name)?.[1] ?? name)) visit(name);
    };
    visit(file);
    return [...seen];
  }

  const filesFor = memoize((folder: string): string[] => {
    const [file, parent] = [path.join(folder, LOMBOK_CONFIG), path.dirname(folder)];
    const own = isFile(file) ? withImports(file) : [];
    const stops = own.some((each) => isTrue(read(each).instructions.findLast(({ key }) => key === STOP)?.value));
    const inherited = stops || parent === folder ? [] : filesFor(parent);
    return own.length === 0 ? inherited : [...new Set([...own, ...inherited])];
  });

  // Folders that add nothing share their parent's list, and so its result.
  const configOf = memoize((files: string[]) => apply(files.toReversed().flatMap((file) => read(file).instructions)));
  return (folder) => configOf(filesFor(folder));
}

function textOf(file: string): string {
  const [, archive, entry] = IN_ARCHIVE.exec(file) ?? [];
  if (!archive) return textOrEmpty(file);
  return (isFile(archive) && unlessFailing(() => readZipText(archive, entry))) || "";
}

/** Lombok skips a line that it can't read, and an import that follows a setting. */
function parse(text: string, file: string): ConfigFile {
  const parsed: ConfigFile = { imports: [], instructions: [] };
  for (const line of text.split(/[\r\n]+/).map((each) => each.trim())) {
    if (line.startsWith("#")) continue;
    const imported = /^import\s+(.+)/.exec(line)?.[1];
    const cleared = /^clear\s+([^=]+)$/.exec(line)?.[1];
    const [, key = cleared, operator = "clear", value = ""] = ASSIGNMENT.exec(line) ?? [];
    if (imported && parsed.instructions.length === 0) parsed.imports.push(importedFile(imported, file));
    else if (key) parsed.instructions.push({ key: key.toLowerCase(), operator, value });
  }
  return parsed;
}

function importedFile(written: string, from: string): string {
  const [, archive, importer] = IN_ARCHIVE.exec(from) ?? [];
  if (archive) return `${archive}!${path.posix.join(path.posix.dirname(importer), written)}`;
  const [name, entry = LOMBOK_CONFIG] = written.split("!");
  const expanded = name
    .replace(/^~/, () => homedir())
    .replace(/<(.+?)>/g, (reference, variable: string) => environment[variable] ?? reference);
  const file = path.resolve(path.dirname(from), expanded);
  return /\.(jar|zip)$/.test(name) ? `${file}!${entry}` : file;
}

function apply(instructions: Instruction[]): LombokConfig | undefined {
  const values = new Map<string, LombokValues[keyof LombokValues]>();
  for (const { key, operator, value } of instructions) {
    const known = KEYS.get(key);
    if (!known) continue;
    const { name, type } = known;
    if (operator === "clear") values.delete(name);
    else if (type === "list" && operator !== "=") {
      const others = ((values.get(name) ?? []) as string[]).filter((each) => each !== value);
      values.set(name, operator === "+=" ? [...others, value] : others);
    } else if (type !== "list" && operator === "=") {
      values.set(
        name,
        type === "flag" ? isTrue(value) : type === "text" ? value : value.toLowerCase().replaceAll("_", ""),
      );
    }
  }
  return values.size > 0 ? Object.fromEntries(values) : undefined;
}

function isTrue(value: string | undefined): boolean {
  return value?.toLowerCase() === "true";
}
