/** Remembers results, each until something that it read has changed. */

/** Something that results are worked out from: a file's summary, the class hierarchy. */
export interface Input {
  readonly key: string;
  isValid: boolean;
  /** The number of the last list that it was added to, which saves most repeats. */
  reader: number;
}

interface Result extends Omit<Input, "key"> {
  value: unknown;
  reads: Source[];
  checkedAt: number;
  usedAt: number;
}

type Source = Input | Result;

/** A result whose key is an old version of a method is never asked for again, and must not keep that alive. */
const MAX_IDLE_REVISIONS = 16;

export class Memos {
  private readonly inputs = new Map<string, Input>();
  private readonly topics = new Map<unknown, Map<unknown, Result>>();
  private reads: Source[] | undefined;
  private reader = 0;
  private readers = 0;
  private revision = 0;
  private hasChanges = false;

  read(key: string): void {
    if (!this.reads) return;
    let input = this.inputs.get(key);
    if (!input) this.inputs.set(key, (input = { key, isValid: true, reader: 0 }));
    this.note(input);
  }

  /** For one of very many, which its owner keeps. Its key is made only if `track` needs it. */
  readInput(input: Input): void {
    this.note(input);
  }

  /** Until something is read, no change matters. */
  get isEmpty(): boolean {
    return this.inputs.size === 0;
  }

  change(key: string): void {
    const input = this.inputs.get(key);
    if (input) this.changeInput(input);
    this.inputs.delete(key);
  }

  changeInput(input: Input): void {
    input.isValid = false;
    this.hasChanges = true;
  }

  get<Value>(topic: unknown, key: unknown, compute: () => Value): Value {
    const known = this.find(topic, key);
    if (known) return known.value as Value;
    const reads: Source[] = [];
    const value = this.reading(reads, compute);
    this.note(this.store(topic, key, value, reads.slice()));
    return value;
  }

  peek<Value>(topic: unknown, key: unknown): Value | undefined {
    return this.find(topic, key)?.value as Value | undefined;
  }

  /** For what the running computation has found on its way. It rests on all that this one reads. */
  remember(topic: unknown, key: unknown, value: unknown): void {
    this.store(topic, key, value, this.reads!);
  }

  /** Runs some work, and gives the keys of the inputs that it rests on. */
  track<Value>(work: () => Value): { value: Value; keys: string[] } {
    const reads: Source[] = [];
    const value = this.reading(reads, work);
    const [all, keys] = [new Set(reads), [] as string[]];
    for (const source of all) {
      if ("key" in source) keys.push(source.key);
      else for (const each of source.reads) all.add(each);
    }
    return { value, keys };
  }

  private reading<Value>(reads: Source[], work: () => Value): Value {
    const { reads: outer, reader } = this;
    this.reads = reads;
    this.reader = ++this.readers;
    try {
      return work();
    } catch (error) {
      // Whoever catches it has read what led to it.
      for (const source of reads) outer?.push(source);
      throw error;
    } finally {
      this.reads = outer;
      this.reader = reader;
    }
  }

  private note(source: Source): void {
    if (!this.reads || source.reader === this.reader) return;
    source.reader = this.reader;
    this.reads.push(source);
  }

  private find(topic: unknown, key: unknown): Result | undefined {
    if (this.hasChanges) this.sweep();
    const result = this.topics.get(topic)?.get(key);
    if (!result) return undefined;
    result.usedAt = this.revision;
    this.note(result);
    return result;
  }

  private store(topic: unknown, key: unknown, value: unknown, reads: Source[]): Result {
    const { revision } = this;
    const result = { value, reads, isValid: true, reader: 0, checkedAt: revision, usedAt: revision };
    if (!this.topics.get(topic)?.set(key, result)) this.topics.set(topic, new Map([[key, result]]));
    return result;
  }

  private sweep(): void {
    this.hasChanges = false;
    const revision = ++this.revision;
    const isValid = (source: Source): boolean => {
      if ("key" in source || source.checkedAt === revision) return source.isValid;
      source.checkedAt = revision;
      return (source.isValid &&= source.reads.every(isValid));
    };
    for (const [topic, results] of this.topics) {
      for (const [key, result] of results)
        if (revision - result.usedAt > MAX_IDLE_REVISIONS || !isValid(result)) results.delete(key);
      if (results.size === 0) this.topics.delete(topic);
    }
  }
}
