/** Looks into the arrays and the JDK's collections of a heap. */
import { BOXED_NUMBERS, BOXES } from "../jdk/classes";
import { COLLECTION_FIELDS, type CollectionFields, NODE_FIELDS, VIEW_FIELDS } from "../jdk/collection-fields";
import { sizeOfType } from "../layout/lay-out";
import { type CollectionTotals, isJdkClass } from "../profile/heap";
import { type HeapGraph, lineage, REFERENCE, type TypeShape } from "../profile/heaps/graph";
import { DEFAULT_JVM } from "../protocol/jvm";
import { Stack } from "./stack";

export interface Counts extends CollectionTotals {
  /** An array's is its length. */
  size: number;
  /** The unused slots of its array. */
  spare: number;
  /** Its elements, keys and values that are not null, and the boxes among them. */
  elements: number;
  boxed: number;
  /** Those that are collections or arrays themselves, or a library's objects that may hold some. */
  nested: number;
}

export function noCounts(): Counts {
  return {
    size: 0,
    entries: 0,
    capacity: 0,
    spare: 0,
    elements: 0,
    boxed: 0,
    nested: 0,
    bytes: 0,
    arrayBytes: 0,
    numbers: 0,
    numberBytes: 0,
    boxBytes: 0,
    soleObjects: 0,
    soleObjectBytes: 0,
  };
}

/** With the numbers of slots in place of the fields' names. */
interface Collection extends Pick<CollectionFields, "keysOnly" | "hasPairs" | "isFull"> {
  delegate?: number;
  array?: number;
  firstNode?: number;
  elements: number[];
  size?: number;
  views: number[];
}

type Visit = (element: number) => void;

/** Many holders may share a collection, so the counts of one with more elements are kept. */
const MAX_RECOUNTED = 64;
const MAX_DELEGATES = 8;

export class Collections {
  private readonly collections: (Collection | undefined)[];
  private readonly nodes: ({ elements: number[]; links: number[] } | undefined)[];
  private readonly isBox: boolean[];
  /** By type: the size of a boxed number's value, or 0. */
  private readonly numberSizes: number[];
  /** By type: it is neither analysed nor the JDK's. */
  readonly isLibrarys: boolean[];
  private readonly known = new Map<number, Counts>();
  private readonly pending = new Stack();

  constructor(
    private readonly graph: HeapGraph,
    private readonly shapes: TypeShape[],
    private readonly isAnalysed: boolean[],
    /** An object's size, or 0 if it is shared. */
    private readonly ownSize: (object: number) => number,
  ) {
    const { types } = graph;
    /** The entry of the type or its nearest superclass, and how to find its fields. */
    const lookUp = <Entry>(table: Map<string, Entry>, type: number): [Entry, (name?: string) => number[]] | [] => {
      const listed = lineage(types, type).find((each) => table.has(types[each].name));
      if (listed === undefined) return [];
      // A subclass's references come first, and may have the same names.
      const own = shapes[listed].references;
      const skipped = shapes[type].references.length - own.length;
      const slotOf = (name?: string): number[] =>
        own.flatMap((each, at) => (each.name === name ? skipped + at : [])).slice(0, 1);
      return [table.get(types[listed].name)!, slotOf];
    };
    this.collections = shapes.map(({ references, size }, type) => {
      const [fields, slotOf] = lookUp(COLLECTION_FIELDS, type);
      if (!fields || !slotOf) return undefined;
      const [[delegate], [array], [firstNode]] = [fields.delegate, fields.array, fields.firstNode].map(slotOf);
      const elements = fields.elements?.flatMap(slotOf) ?? [];
      const views = VIEW_FIELDS.flatMap(slotOf);
      return { ...fields, delegate, array, firstNode, elements, views, size: size && references.length };
    });
    this.nodes = shapes.map((_, type) => {
      const [fields, slotOf] = lookUp(NODE_FIELDS, type);
      return fields && slotOf && { elements: fields.elements.flatMap(slotOf), links: fields.links.flatMap(slotOf) };
    });
    this.isBox = types.map(({ name }) => BOXES.has(name));
    this.isLibrarys = types.map(({ name }, type) => !isAnalysed[type] && !isJdkClass(name) && !name.endsWith("[]"));
    this.numberSizes = types.map(({ name }) =>
      BOXED_NUMBERS.has(name) ? sizeOfType(BOXED_NUMBERS.get(name)!, DEFAULT_JVM) : 0,
    );
  }

  /** Nothing, for an object that is neither an array nor a known collection. */
  count(object: number): Counts | undefined {
    const counts = this.known.get(object) ?? this.open(object);
    if (counts && counts.elements > MAX_RECOUNTED) this.known.set(object, counts);
    return counts;
  }

  /** It visits the elements, keys and values that are not null. */
  open(object: number, visit?: Visit, keysOnly = false, depth = 0): Counts | undefined {
    const { typeOf, starts, slots, types } = this.graph;
    const { kind } = this.shapes[typeOf[object]];
    const collection = this.collections[typeOf[object]];
    if (object === 0 || (kind === "instance" && !collection) || depth > MAX_DELEGATES) return undefined;
    const start = starts[object];
    const counts =
      collection?.delegate === undefined
        ? noCounts()
        : this.open(slots[start + collection.delegate], visit, keysOnly || collection.keysOnly, depth + 1);
    if (!counts) return undefined;
    counts.bytes += this.ownSize(object);
    for (const view of collection?.views ?? []) counts.bytes += this.ownSize(slots[start + view]);
    if (collection?.delegate !== undefined) return counts;
    if (kind === "primitives") return ((counts.size = counts.entries = slots[start]), counts);
    const array = !collection ? object : collection.array === undefined ? 0 : slots[start + collection.array];
    if (array !== 0 && this.shapes[typeOf[array]].kind === "objects") {
      const from = starts[array] + 2;
      const [length, filled] = [slots[from - 2], slots[from - 1]];
      // An array of a collection's own nodes is named for them, and one of elements is not.
      const hasNodes = collection !== undefined && types[typeOf[array]].name !== `${REFERENCE}[]` && !collection.isFull;
      for (let at = from; at < from + filled; at++) {
        if (hasNodes && this.nodes[typeOf[slots[at]]]) this.addNodes(slots[at], counts, visit, keysOnly);
        else {
          counts.size++;
          this.addElement(slots[at], counts, visit);
        }
      }
      if (!collection || collection.isFull) counts.size = length;
      else if (collection.size !== undefined) counts.size = slots[start + collection.size];
      else if (collection.hasPairs) counts.size = Math.ceil(filled / 2);
      counts.capacity = length;
      counts.arrayBytes = this.ownSize(array);
      if (collection) counts.bytes += counts.arrayBytes;
      counts.spare = length - (collection?.size === undefined ? filled : Math.min(length, counts.size));
    }
    if (collection?.firstNode !== undefined)
      this.addNodes(slots[start + collection.firstNode], counts, visit, keysOnly);
    for (const slot of collection?.elements ?? []) {
      // A plain object marks the place of a missing second element.
      const element = slots[start + slot];
      if (counts.size > 0 && (element === 0 || types[typeOf[element]].name === REFERENCE)) continue;
      counts.size++;
      this.addElement(element, counts, visit);
    }
    counts.entries = collection ? counts.size : counts.elements;
    return counts;
  }

  private addElement(element: number, counts: Counts, visit: Visit | undefined): void {
    if (element === 0) return;
    counts.elements++;
    const type = this.graph.typeOf[element];
    if (this.isBox[type]) counts.boxed++;
    if (this.numberSizes[type] > 0) {
      counts.numbers++;
      counts.numberBytes += this.numberSizes[type];
      counts.boxBytes += this.ownSize(element);
    } else if (this.collections[type] || this.shapes[type].kind !== "instance" || this.isLibrarys[type])
      counts.nested++;
    else if (this.isAnalysed[type]) {
      const size = this.ownSize(element);
      counts.soleObjects += Math.sign(size);
      counts.soleObjectBytes += size;
    }
    visit?.(element);
  }

  private addNodes(first: number, counts: Counts, visit: Visit | undefined, keysOnly: boolean): void {
    const { typeOf, starts, slots } = this.graph;
    const { pending } = this;
    if (first !== 0) pending.push(first);
    // A race between threads can leave the links in a circle.
    for (let steps = 0; pending.length > 0 && steps < typeOf.length && counts.size < typeOf.length; steps++) {
      const object = pending.pop();
      const node = this.nodes[typeOf[object]];
      if (!node) continue;
      const start = starts[object];
      counts.bytes += this.ownSize(object);
      const elements = keysOnly ? Math.min(1, node.elements.length) : node.elements.length;
      if (elements > 0) counts.size++;
      for (let at = 0; at < elements; at++) this.addElement(slots[start + node.elements[at]], counts, visit);
      for (const link of node.links) if (slots[start + link] !== 0) pending.push(slots[start + link]);
    }
    pending.length = 0;
  }
}
