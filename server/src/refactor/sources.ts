/** The texts that fixes are written against. A file is parsed only if a fix reaches it. */
import { type ParsedFile, parseFile } from "../syntax/parse";

/** What fixes must know of the workspace, beside the summaries. */
export interface Texts {
  /** Empty for a file that can't be read. */
  textOf(file: string): string;
  /** The Java version that a file is compiled for. */
  targetOf(file: string): number;
  analysed(): string[];
  /** Java files of the project that were not analysed, such as the tests of a library whose sources were given. */
  others(): string[];
}

export interface SourceFile extends ParsedFile {
  file: string;
}

/** Thrown where the text stands in the way of a fix. Its message is a sentence without its full stop. */
export class Blocked extends Error {}

const NAMED_FIELD = /\b(?:\w*Field|findVarHandle|newUpdater|\w*InternalState)\((?:[^()"]|\([^()]*\))*"(\w+)"/g;
const MAPPED_CLASS = /(?:json|xml|yaml|mapper|kryo|jaxb|readValue|unmarshal)[^;{}]*?\b(\w+)\.class\b/gi;

export class Sources {
  private readonly parsed = new Map<string, SourceFile>();
  private readonly read = new Map<string, string>();
  private reflected?: { fields: Set<string>; classes: Set<string> };

  constructor(readonly texts: Texts) {}

  parse(file: string): SourceFile {
    if (!this.parsed.has(file))
      this.parsed.set(file, { ...parseFile(this.texts.textOf(file), { stem: "", withBodies: true }), file });
    return this.parsed.get(file)!;
  }

  /** What is safe in broken code can't be known. */
  sound(file: string): SourceFile {
    const source = this.parse(file);
    if (source.problems.some(({ kind }) => kind !== "hint")) throw new Blocked(`${nameOf(file)} has a syntax error`);
    return source;
  }

  /** The fields that any file looks up by name, and the classes that it hands to a serialisation library. */
  get reflection(): { fields: Set<string>; classes: Set<string> } {
    if (this.reflected) return this.reflected;
    const [fields, classes] = [new Set<string>(), new Set<string>()];
    for (const file of [...this.texts.analysed(), ...this.texts.others()]) {
      const text = this.textOf(file);
      for (const [, name] of text.matchAll(NAMED_FIELD)) fields.add(name);
      for (const [, name] of text.matchAll(MAPPED_CLASS)) classes.add(name);
    }
    return (this.reflected = { fields, classes });
  }

  /** Those of some files that are in a file's package, and have a name in them. */
  inPackageWith({ unit, file: own }: SourceFile, name: string, files: string[]): string[] {
    return files.filter((file) => {
      const text = file === own ? "" : this.textOf(file);
      return mentions(text, name) && parseFile(text, { stem: "", withBodies: false }).unit.package === unit.package;
    });
  }

  /** For a name that its whole package can use. */
  requireUnusedElsewhere(source: SourceFile, name: string): void {
    const [user] = this.inPackageWith(source, name, this.texts.others());
    if (user) throw new Blocked(`${nameOf(user)} may use ${name}, and is not among the analysed files`);
  }

  private textOf(file: string): string {
    if (!this.read.has(file)) this.read.set(file, this.texts.textOf(file));
    return this.read.get(file)!;
  }
}

export function nameOf(file: string): string {
  return file.split(/[\\/]/).at(-1)!;
}

export function mentions(text: string, name: string): boolean {
  return text.includes(name) && text.split(/[^\p{L}\p{N}_$]+/u).includes(name);
}
