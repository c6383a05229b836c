/** All files' summaries, with the class hierarchy over them. */
import { bisectLeft } from "d3-array";
import type { Field } from "../flow/graph";
import { addTo } from "../odds/markov";
import type { LazySummary } from "./lazy-summary";
import { type Input, Memos } from "./memos";
import { lambdaId, Stored } from "./stores";
import { fieldKey, type FileIndex, type FileSummary, type MethodSummary } from "./summary";

/** A class that objects can have, or a lambda. */
export interface Receiver {
  id: string;
  file: string;
  ancestors: string[];
  isAbstract: boolean;
  lambda?: FileIndex["lambdas"][number];
}

export type Hierarchy = Pick<FileIndex, "classes" | "lambdas">;

interface Entry {
  /** It changes with the summary. */
  digest: string;
  hierarchy: Hierarchy;
  receivers: Receiver[];
  summary: LazySummary;
  /** By the names of the methods that have been asked for. */
  members: Map<string, Members>;
}

/** The methods of a file that have one name. Results rest on these, and so outlive an edit of any other. */
class Members implements Input {
  isValid = true;
  reader = 0;
  digest: string | undefined;

  constructor(
    private readonly file: string,
    private readonly name: string,
  ) {}

  get key(): string {
    return `${Key.members}${this.name} ${this.file}`;
  }
}

/** What a result can rest on, beside a file. No path starts with a space. */
const Key = {
  anything: " anything",
  hierarchy: " hierarchy",
  creations: " new ",
  stores: " store ",
  members: " member ",
};

/** A value that is copied through more places than this could be anything. */
const MAX_PLACES = 24;

function setIn<Key, Value>(sets: Map<Key, Set<Value>>, key: Key): Set<Value> {
  if (!sets.has(key)) sets.set(key, new Set());
  return sets.get(key)!;
}

function receiversOf(file: string, { classes, lambdas }: FileIndex): Receiver[] {
  return [
    ...classes.map(({ id, ancestors, isAbstract }) => ({ id, file, ancestors, isAbstract })),
    ...lambdas.map((lambda) => ({
      id: lambdaId(file, lambda.index),
      file,
      ancestors: lambda.ancestors,
      isAbstract: false,
      lambda,
    })),
  ];
}

function membersOf(file: string, { members }: Entry, name: string): Members {
  let known = members.get(name);
  if (!known) members.set(name, (known = new Members(file, name)));
  return known;
}

function keysOf({ creations, stores }: FileIndex): string[] {
  return [...creations.map((id) => Key.creations + id), ...stores.map(([field]) => Key.stores + field)];
}

function hierarchyOf(index: Hierarchy | undefined): string {
  return JSON.stringify([index?.classes, index?.lambdas]);
}

export class Program {
  readonly memos = new Memos();
  private readonly entries = new Map<string, Entry>();
  private readonly classes = new Map<string, Receiver>();
  private readonly classesByName = new Map<string, Set<Receiver>>();
  private readonly subtypes = new Map<string, Set<Receiver>>();
  private readonly creations = new Map<string, number>();
  /** Sorted, with one item for each file that stores it. */
  private readonly stores = new Map<string, string[]>();

  constructor(private readonly digest: (...content: (Uint8Array | string)[]) => string) {}

  /** With no `stored`, the file is gone. */
  set(file: string, stored?: Pick<Entry, "digest" | "summary">): void {
    const before = this.entries.get(file);
    const [old, index] = [before?.summary.readIndex(), stored?.summary.readIndex()];
    const keepsHierarchy = before && hierarchyOf(old) === hierarchyOf(index);
    let entry: Entry | undefined;
    if (stored && index) {
      const hierarchy = keepsHierarchy ? before.hierarchy : { classes: index.classes, lambdas: index.lambdas };
      const receivers = keepsHierarchy ? before.receivers : receiversOf(file, index);
      this.entries.set(file, (entry = { ...stored, hierarchy, receivers, members: new Map() }));
      this.noteReads(file, entry);
    } else this.entries.delete(file);
    if (before) this.carryOver(file, before, entry);
    for (const key of [file, Key.anything, ...(keepsHierarchy ? [] : [Key.hierarchy])]) this.memos.change(key);
    if (before && !keepsHierarchy) this.register(before, "delete");
    if (entry && !keepsHierarchy) this.register(entry, "add");

    const keys = this.memos.isEmpty ? [] : [...new Set([old, index].flatMap((each) => (each ? keysOf(each) : [])))];
    const states = before ? keys.map((key) => this.stateOf(key)) : [];
    if (old) this.count(old, -1);
    if (index) this.count(index, 1);
    keys.forEach((key, at) => (!before || states[at] !== this.stateOf(key)) && this.memos.change(key));
  }

  /** Closures share their scope. Made in `set`, this one would keep the file's earlier entry, and so all before it. */
  private noteReads(file: string, entry: Entry): void {
    entry.summary.onRead = (name) =>
      name === undefined ? this.memos.read(file) : this.memos.readInput(membersOf(file, entry, name));
  }

  private carryOver(file: string, before: Entry, entry: Entry | undefined): void {
    const mayKeep = entry && !entry.summary.overlay && !before.summary.overlay;
    for (const name of new Set([...before.members.keys(), ...before.summary.decodedNames()])) {
      const members = membersOf(file, before, name);
      if (mayKeep && entry.summary.keepIfSame(before.summary, name)) entry.members.set(name, members);
      else this.memos.changeInput(members);
    }
  }

  private digestOf(file: string, entry: Entry, name: string): string {
    const { summary, digest } = entry;
    return summary.overlay ? digest : (membersOf(file, entry, name).digest ??= this.digest(...summary.contentOf(name)));
  }

  private register({ hierarchy, receivers }: Entry, change: "add" | "delete"): void {
    for (const receiver of receivers) {
      for (const ancestor of receiver.ancestors) setIn(this.subtypes, ancestor)[change](receiver);
      if (change === "add") this.classes.set(receiver.id, receiver);
      else this.classes.delete(receiver.id);
    }
    hierarchy.classes.forEach(({ name }, at) => setIn(this.classesByName, name)[change](receivers[at]));
  }

  private count({ creations, stores }: FileIndex, change: 1 | -1): void {
    for (const id of creations) addTo(this.creations, id, change);
    for (const [field, id] of stores) {
      const all = this.stores.get(field) ?? [];
      const at = bisectLeft(all, id);
      this.stores.set(field, change > 0 ? all.toSpliced(at, 0, id) : all.toSpliced(at, 1));
    }
  }

  /** Text that changes when an input of `memos` does, so that a result can be checked in a later run. */
  stateOf(key: string): string {
    if (key === Key.anything || key === Key.hierarchy) {
      const describe = ({ digest, hierarchy }: Entry): string =>
        key === Key.anything ? digest : hierarchyOf(hierarchy);
      return this.memo("state", key, () =>
        this.digest(
          this.files()
            .map((file) => file + describe(this.entries.get(file)!))
            .join(),
        ),
      );
    }
    if (key.startsWith(Key.creations)) return String(this.creations.get(key.slice(Key.creations.length)) ?? 0);
    if (key.startsWith(Key.stores)) return String(this.storedAt(key.slice(Key.stores.length)));
    if (!key.startsWith(Key.members)) return this.entries.get(key)?.digest ?? "";
    const nameEnd = key.indexOf(" ", Key.members.length);
    const [name, file] = [key.slice(Key.members.length, nameEnd), key.slice(nameEnd + 1)];
    const entry = this.entries.get(file);
    return entry ? this.digestOf(file, entry, name) : "";
  }

  /** Remembers a result until something that it read of the program changes. */
  memo<Value>(topic: unknown, key: unknown, compute: () => Value): Value {
    return this.memos.get(topic, key, compute);
  }

  /** The same until any file changes: for a result that reads on after it is made, or reads what its caller holds. */
  memoUntilChange<Value>(topic: unknown, key: unknown, compute: () => Value): Value {
    return this.memos.get(topic, key, () => (this.memos.read(Key.anything), compute()));
  }

  /** In a fixed order. */
  files(): string[] {
    this.memos.read(Key.anything);
    return [...this.entries.keys()].sort();
  }

  indexOf(file: string): Hierarchy | undefined {
    this.memos.read(file);
    return this.entries.get(file)?.hierarchy;
  }

  summaryOf(file: string): FileSummary | undefined {
    this.memos.read(file);
    return this.entries.get(file)?.summary;
  }

  /** The file must have it. */
  methodAt(file: string, index: number): MethodSummary {
    return this.entries.get(file)!.summary.methodAt(index);
  }

  classById(id: string): Receiver | undefined {
    this.memos.read(Key.hierarchy);
    return this.classes.get(id);
  }

  classesNamed(name: string): Iterable<Receiver> {
    this.memos.read(Key.hierarchy);
    return this.classesByName.get(name) ?? [];
  }

  /** The class itself too. */
  subtypesOf(id: string): ReadonlySet<Receiver> {
    this.memos.read(Key.hierarchy);
    return this.subtypes.get(id) ?? new Set();
  }

  /** How many `new` expressions make one. */
  creationsOf({ id, lambda }: Receiver): number {
    if (lambda) return 1;
    this.memos.read(Key.creations + id);
    return this.creations.get(id) ?? 0;
  }

  /** The classes of all that is ever stored in a field, if each store is of a new object. */
  classesStoredIn(field: Pick<Field, "classId" | "name">): string[] | undefined {
    this.memos.read(Key.stores + fieldKey(field));
    const stored = this.storedAt(fieldKey(field));
    const prefixes: string[] = Object.values(Stored);
    return stored.length > 0 && !stored.some(([first]) => prefixes.includes(first)) ? stored : undefined;
  }

  /** The same through other fields, constructors and factories. Code outside the sources may add to them. */
  classesReaching(field: Pick<Field, "classId" | "name">): string[] | undefined {
    return this.memo(Key.stores, fieldKey(field), () => {
      const [places, ids] = [new Set([fieldKey(field)]), new Set<string>()];
      for (const place of places) {
        this.memos.read(Key.stores + place);
        const all = this.storedAt(place);
        if (all.length === 0 || all.includes(Stored.unknown) || places.size > MAX_PLACES) return undefined;
        for (const stored of all) {
          if (stored.startsWith(Stored.copyOf)) places.add(stored.slice(1));
          else ids.add(stored.startsWith(Stored.inferred) ? stored.slice(1) : stored);
        }
      }
      return ids.size > 0 ? [...ids].sort() : undefined;
    });
  }

  private storedAt(field: string): string[] {
    return (this.stores.get(field) ?? []).filter((stored, at, all) => stored !== all[at - 1]);
  }

  /** Those with a body that a class declares. */
  methodsOf(classId: string, name: string): readonly MethodSummary[] {
    const file = this.classById(classId)?.file;
    if (file === undefined) return [];
    return this.entries
      .get(file)!
      .summary.methodsNamed(name)
      .filter((method) => method.classId === classId);
  }
}
