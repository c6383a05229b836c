/** The entry to `heap/`: from a heap's graph to the figures of the analysed classes. */
import { sum } from "d3-array";
import { type Heap, type HeapClass, isJdkClass, largestFirst, largestOutsideJdk } from "../profile/heap";
import { BLOCKS, type HeapGraph, lineage, shapesOf, type TypeShape } from "../profile/heaps/graph";
import type { FieldBytes, Linked } from "../protocol/heap";
import { DEFAULT_JVM, type JvmSettings } from "../protocol/jvm";
import type { ClassShape } from "../protocol/shape";
import { Collections, type Counts } from "./collections";
import { FieldTally, TypeTally } from "./field-tally";
import { MAX_DEPTHS } from "./groups";
import { type Family, Links } from "./links";
import { Ownership } from "./ownership";
import { layoutOfSettings, type SizeOf, sizesOf } from "./sizes";

/** What the figures depend on, beside the heap. */
export interface HeapQuestion {
  /** Binary names. */
  analysed: ReadonlySet<string>;
  /** The analysed classes whose `@Contended` the JVM heeds. */
  padded: ReadonlyMap<string, ClassShape>;
  jvm: JvmSettings;
}

/** Its objects are no part of the program's heap. */
const RECORDER = "oopredict.recorder.";

/** The JVM lists a class's constants and its lock among its static fields. */
const isJvms = (name: string): boolean => name.startsWith("<");

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}

interface ClassTally {
  own: TypeTally;
  declared: string[];
  /** By declaring class and name. */
  parts: Map<string, { class: string; field: string; owned: TypeTally }>;
  fields: Map<string, { class: string; tally: FieldTally; linked?: Linked }>;
  statics: Map<string, FieldTally>;
}

class Measurement {
  private readonly shapes: TypeShape[];
  /** By type. A subclass that is not analysed, such as a proxy, is a library's. */
  private readonly isAnalysed: boolean[];
  private readonly isRecorders: boolean[];
  /** By type: the objects of the analysed classes and the recorder's. */
  private readonly holders = new Map<number, Uint32Array>();
  private readonly sizeOf: SizeOf;
  private readonly ownership: Ownership;
  private readonly collections: Collections;
  private readonly tallies = new Map<string, ClassTally>();
  private readonly owned = new TypeTally();

  constructor(
    private readonly graph: HeapGraph,
    private readonly question: HeapQuestion,
  ) {
    const { types } = graph;
    this.shapes = shapesOf(types);
    this.isAnalysed = types.map(({ name }) => question.analysed.has(name));
    this.isRecorders = types.map(
      ({ name }, type) => name.startsWith(RECORDER) && !name.endsWith("[]") && !this.isAnalysed[type],
    );
    const isHolder = types.map((_, type) => this.isAnalysed[type] || this.isRecorders[type]);
    this.listHolders(isHolder);
    this.sizeOf = sizesOf(graph, graph.layout ?? layoutOfSettings(question.jvm), question.padded);
    this.ownership = new Ownership(graph, this.shapes, isHolder);
    this.collections = new Collections(graph, this.shapes, this.isAnalysed, (object) =>
      this.ownership.isShared(object) ? 0 : this.sizeOf(object),
    );
  }

  run(onProgress?: (share: number) => void): Heap {
    const { graph, ownership, isAnalysed, isRecorders } = this;
    const { types } = graph;
    for (const root of graph.roots) ownership.share(root);
    types.forEach(({ statics }, type) => {
      for (const { name, target } of isRecorders[type] ? [] : statics) {
        ownership.refer(target);
        if (!isAnalysed[type] || isJvms(name)) ownership.share(target);
      }
    });
    onProgress?.(0.1);
    this.forEachTarget(isAnalysed, (target) => ownership.claim(target));
    onProgress?.(0.3);
    for (const type of this.holders.keys()) if (isAnalysed[type]) this.tallyClass(type);
    this.forEachTarget(isRecorders, (target) => ownership.takeUnclaimed(target, () => {}));
    onProgress?.(0.7);
    this.measureLinks();

    const [rest, all] = [this.tallyRest(), new TypeTally()];
    for (const each of [rest, this.owned, ...[...this.tallies.values()].map(({ own }) => own)]) all.addAll(each);
    const classes = all.classes(types);
    return {
      objects: sum(classes, ({ objects }) => objects),
      bytes: all.bytes,
      layout: graph.layout,
      all: classes,
      classes: new Map([...this.tallies].map(([name, tally]) => [name, this.classOf(tally)])),
      rest: rest.largest(types),
      largestClass: largestOutsideJdk(classes),
    };
  }

  private listHolders(isHolder: boolean[]): void {
    const { typeOf } = this.graph;
    const counts = new Uint32Array(isHolder.length);
    for (let object = 1; object < typeOf.length; object++) counts[typeOf[object]]++;
    const lists = isHolder.map((holds, type) => (holds ? new Uint32Array(counts[type]) : undefined));
    for (let object = typeOf.length - 1; object > 0; object--) {
      const list = lists[typeOf[object]];
      if (list) list[--counts[typeOf[object]]] = object;
    }
    lists.forEach((list, type) => list && this.holders.set(type, list));
  }

  /** Of the static and instance fields of some types. */
  private forEachTarget(isChosen: boolean[], visit: (target: number) => void): void {
    const { types, starts, slots } = this.graph;
    for (const [type, objects] of this.holders) {
      if (!isChosen[type]) continue;
      for (const { name, target } of types[type].statics) if (!isJvms(name)) visit(target);
      const width = this.shapes[type].references.length;
      for (const object of objects)
        for (let at = starts[object]; at < starts[object] + width; at++) if (slots[at] !== 0) visit(slots[at]);
    }
  }

  private tallyOf(type: number): ClassTally {
    const { name, fields } = this.graph.types[type];
    return entryOf(this.tallies, name, () => ({
      own: new TypeTally(),
      declared: fields.map((field) => field.name),
      parts: new Map(),
      fields: new Map(),
      statics: new Map(),
    }));
  }

  private tallyClass(type: number): void {
    const { types, starts, slots } = this.graph;
    const objects = this.holders.get(type)!;
    const { own, parts, statics } = this.tallyOf(type);
    for (const { name, target } of types[type].statics)
      if (!isJvms(name))
        this.tallyField(
          entryOf(statics, name, () => new FieldTally()),
          [target],
          (each) => each,
        );
    if (objects.length === 0) return;
    own.add(type, objects.length * this.sizeOf(objects[0]), objects.length);
    const ancestors = lineage(types, type);
    this.shapes[type].references.forEach(({ owner, name }, slot) => {
      const declarer = types[owner].name;
      // A library's field goes with the analysed class that inherits it first.
      const heir = ancestors.slice(0, ancestors.indexOf(owner) + 1).findLast((each) => this.isAnalysed[each])!;
      const key = `${declarer} ${name}`;
      const { tally } = entryOf(this.tallyOf(heir).fields, key, () => ({ class: declarer, tally: new FieldTally() }));
      const owned = this.tallyField(tally, objects, (object) => slots[starts[object] + slot]);
      tally.near = BLOCKS.map(
        (_, block) => (tally.near?.[block] ?? 0) + types[type].nearTargets[slot * BLOCKS.length + block],
      );
      entryOf(parts, key, () => ({ class: declarer, field: name, owned: new TypeTally() })).owned.addAll(owned);
    });
  }

  /** Returns what the field owns in these holders. */
  private tallyField(tally: FieldTally, holders: Iterable<number>, targetOf: (holder: number) => number): TypeTally {
    const { ownership, collections, sizeOf } = this;
    const { typeOf } = this.graph;
    const owned = new TypeTally();
    const addOwned = (object: number): void => owned.add(typeOf[object], sizeOf(object));
    for (const holder of holders) {
      const target = targetOf(holder);
      tally.holders++;
      if (target === 0) continue;
      tally.targets.add(typeOf[target], 0);
      if (ownership.isShared(target)) tally.shared++;
      else ownership.takeOwned(target, addOwned);
      const counts = collections.count(target);
      if (!counts) continue;
      tally.addContents(counts);
      this.tallyCollection(tally, target, counts, 0);
    }
    tally.owned.addAll(owned);
    this.owned.addAll(owned);
    return owned;
  }

  private tallyCollection(tally: FieldTally, object: number, counts: Counts, depth: number, isWrapped = false): void {
    const { ownership, collections, graph } = this;
    if (ownership.isShared(object)) return;
    tally.collections.add(graph.typeOf[object], graph.types[graph.typeOf[object]], depth, counts, isWrapped);
    if (counts.nested === 0 || depth + 1 === MAX_DEPTHS) return;
    // Opening one uses a stack that opening another would empty.
    const elements: number[] = [];
    collections.open(object, (element) => void (ownership.isShared(element) || elements.push(element)));
    for (const element of elements) {
      const [type, start] = [graph.typeOf[element], graph.starts[element]];
      const isWrapper = collections.isLibrarys[type];
      const held = isWrapper ? graph.slots.subarray(start, start + this.shapes[type].references.length) : [element];
      for (const each of held) {
        const inner = collections.count(each);
        if (inner) this.tallyCollection(tally, each, inner, depth + 1, isWrapped || isWrapper);
      }
    }
  }

  private measureLinks(): void {
    const { types } = this.graph;
    const families = new Map<number, Family>();
    for (const [type, objects] of this.holders) {
      for (const each of objects.length > 0 && this.isAnalysed[type] ? lineage(types, type) : [])
        if (this.isAnalysed[each])
          entryOf(families, each, (): Family => ({ type: each, members: new Map() })).members.set(type, objects);
    }
    const links = new Links(this.graph, this.shapes, this.collections);
    for (const family of families.values()) {
      if (sum(family.members.values(), ({ length }) => length) < 2) continue;
      const { fields } = this.tallyOf(family.type);
      for (const [name, linked] of links.of(family))
        fields.get(`${types[family.type].name} ${name}`)!.linked ??= linked;
    }
  }

  private tallyRest(): TypeTally {
    const { typeOf } = this.graph;
    const rest = new TypeTally();
    for (let object = 1; object < typeOf.length; object++)
      if (this.ownership.isLeft(object)) rest.add(typeOf[object], this.sizeOf(object));
    return rest;
  }

  private classOf({ own, declared, parts, fields, statics }: ClassTally): HeapClass {
    const { types } = this.graph;
    const { cacheLine } = this.question.jvm;
    const [{ objects, bytes } = { objects: 0, bytes: 0 }] = own.classes(types);
    const partOf = ({ owned, ...part }: { class: string; field: string; owned: TypeTally }): FieldBytes => ({
      ...part,
      bytes: owned.bytes,
      owned: owned.largest(types),
    });
    return {
      objects,
      bytes,
      declared,
      parts: largestFirst([...parts.values()].map(partOf)),
      fields: [...fields].map(([key, { class: declarer, tally, linked }]) => ({
        class: declarer,
        name: key.slice(declarer.length + 1),
        heap: { ...tally.figures(types, cacheLine), linked },
        groups: tally.collections.groups,
      })),
      statics: [...statics].map(([name, tally]) => ({
        name,
        heap: tally.figures(types, cacheLine),
        groups: tally.collections.groups,
      })),
    };
  }
}

/** Without sources, every class outside the JDK counts as the program's. */
export function questionWithoutSources({ types }: HeapGraph): HeapQuestion {
  const names = types.map(({ name }) => name).filter((name) => !name.endsWith("[]"));
  const analysed = new Set(names.filter((name) => !isJdkClass(name) && !name.startsWith(RECORDER)));
  return { analysed, padded: new Map(), jvm: DEFAULT_JVM };
}

export function measureHeap(graph: HeapGraph, question: HeapQuestion, onProgress?: (share: number) => void): Heap {
  return new Measurement(graph, question).run(onProgress);
}
