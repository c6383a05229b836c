/** The texts that fixes are written against. A file is parsed only if a fix reaches it. */
import { type ParsedFile, parseFile } from "../syntax/parse";

/** What fixes must know of the workspace, beside the summaries. */
export interface Texts {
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
      const text = this.texts.textOf(file);
      for (const [, name] of text.matchAll(NAMED_FIELD)) fields.add(name);
      for (const [, name] of text.matchAll(MAPPED_CLASS)) classes.add(name);
    }
    return (this.reflected = { fields, classes });
  }

  /** For a name that its whole package can use. */
  requireUnusedElsewhere({ unit }: SourceFile, name: string): void {
    const user = this.texts.others().find((file) => {
      const text = this.texts.textOf(file);
      return mentions(text, name) && parseFile(text, { stem: "", withBodies: false }).unit.package === unit.package;
    });
    if (user) throw new Blocked(`${nameOf(user)} may use ${name}, and is not among the analysed files`);
  }
}

export function nameOf(file: string): string {
  return file.split(/[\\/]/).at(-1)!;
}

export function mentions(text: string, name: string): boolean {
  return text.includes(name) && text.split(/[^\p{L}\p{N}_$]+/u).includes(name);
}
