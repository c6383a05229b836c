/** All files' summaries, with the class hierarchy over them. A summary is unpacked when it is first needed. */
import { group } from "d3-array";
import { addTo } from "../odds/markov";
import type { FileIndex, FileSummary, MethodSummary } from "./summary";

/** A class that objects can have, or a lambda. */
export interface Receiver {
  id: string;
  file: string;
  ancestors: string[];
  isAbstract: boolean;
  lambda?: FileIndex["lambdas"][number];
}

interface Entry {
  index: FileIndex;
  receivers: Receiver[];
  unpack(): FileSummary;
  summary?: FileSummary;
  /** By class id and name. */
  methods?: Map<string, Map<string, MethodSummary[]>>;
}

function setIn<Key, Value>(sets: Map<Key, Set<Value>>, key: Key): Set<Value> {
  if (!sets.has(key)) sets.set(key, new Set());
  return sets.get(key)!;
}

export class Program {
  private readonly entries = new Map<string, Entry>();
  private readonly classes = new Map<string, Receiver>();
  private readonly classesByName = new Map<string, Set<Receiver>>();
  private readonly subtypes = new Map<string, Set<Receiver>>();
  private readonly creations = new Map<string, number>();
  private readonly stores = new Map<string, Map<string, number>>();
  private memos = new Map<unknown, Map<unknown, unknown>>();

  set(file: string, index: FileIndex, unpack: () => FileSummary): void {
    this.delete(file);
    const receivers: Receiver[] = [
      ...index.classes.map(({ id, ancestors, isAbstract }) => ({ id, file, ancestors, isAbstract })),
      ...index.lambdas.map((lambda) => ({
        id: `${file} ${lambda.index}`,
        file,
        ancestors: lambda.ancestors,
        isAbstract: false,
        lambda,
      })),
    ];
    const entry = { index, receivers, unpack };
    this.entries.set(file, entry);
    this.register(entry, 1);
  }

  delete(file: string): void {
    const entry = this.entries.get(file);
    if (entry) this.register(entry, -1);
    this.entries.delete(file);
  }

  private register({ index, receivers }: Entry, change: 1 | -1): void {
    this.memos = new Map();
    const apply = (set: Set<Receiver>, receiver: Receiver): unknown =>
      change > 0 ? set.add(receiver) : set.delete(receiver);
    for (const receiver of receivers)
      for (const ancestor of receiver.ancestors) apply(setIn(this.subtypes, ancestor), receiver);
    index.classes.forEach(({ id, name }, at) => {
      apply(setIn(this.classesByName, name), receivers[at]);
      if (change > 0) this.classes.set(id, receivers[at]);
      else this.classes.delete(id);
    });
    for (const id of index.creations) addTo(this.creations, id, change);
    for (const [field, id] of index.stores) {
      if (!this.stores.has(field)) this.stores.set(field, new Map());
      addTo(this.stores.get(field)!, id, change);
    }
  }

  /** Remembers a result until any file changes. */
  memo<Key, Value>(topic: unknown, key: Key, compute: () => Value): Value {
    let known = this.memos.get(topic) as Map<Key, Value> | undefined;
    if (!known) this.memos.set(topic, (known = new Map()));
    let value = known.get(key);
    if (value === undefined && !known.has(key)) known.set(key, (value = compute()));
    return value as Value;
  }

  /** In a fixed order. */
  files(): string[] {
    return [...this.entries.keys()].sort();
  }

  /** Whether the loaded profile shows any file. */
  get isProfiled(): boolean {
    return this.memo("is profiled", undefined, () => [...this.entries.values()].some(({ index }) => index.profile));
  }

  indexOf(file: string): FileIndex | undefined {
    return this.entries.get(file)?.index;
  }

  summaryOf(file: string): FileSummary | undefined {
    const entry = this.entries.get(file);
    return entry && (entry.summary ??= entry.unpack());
  }

  classById(id: string): Receiver | undefined {
    return this.classes.get(id);
  }

  classesNamed(name: string): Iterable<Receiver> {
    return this.classesByName.get(name) ?? [];
  }

  /** The class itself too. */
  subtypesOf(id: string): ReadonlySet<Receiver> {
    return this.subtypes.get(id) ?? new Set();
  }

  /** How many `new` expressions make one. */
  creationsOf({ id, lambda }: Receiver): number {
    return lambda ? 1 : (this.creations.get(id) ?? 0);
  }

  /** The classes of all that is ever stored in a field, if each store is of a new object. */
  classesStoredIn(field: string): string[] | undefined {
    return this.memo("stored classes", field, () => {
      const ids = [...(this.stores.get(field) ?? [])].filter(([, count]) => count > 0).map(([id]) => id);
      return ids.length === 0 || ids.includes("") ? undefined : ids.sort();
    });
  }

  /** Those with a body that a class declares. */
  methodsOf(classId: string, name: string): readonly MethodSummary[] {
    const file = this.classes.get(classId)?.file;
    if (file === undefined) return [];
    const entry = this.entries.get(file)!;
    entry.methods ??= group(
      this.summaryOf(file)!.methods,
      (method) => method.classId,
      ({ heading }) => heading.name,
    );
    return entry.methods.get(classId)?.get(name) ?? [];
  }
}
