/** The lists and trees that a class's own fields link its objects into. */
import type { HeapGraph, TypeShape } from "../profile/heaps/graph";
import type { Linked } from "../protocol/heap";
import type { Collections } from "./collections";
import { Stack } from "./stack";

/** A class and its subclasses. */
export interface Family {
  type: number;
  /** By type. */
  members: Map<number, Uint32Array>;
}

interface Link {
  name: string;
  /** It leads to members through an array or a collection. */
  hasMany: boolean;
  forEachNext: (object: number, visit: (next: number) => void) => void;
}

/** Of the references along a list or down a tree, this share may lead to an object that another leads to. */
const MAX_MERGING = 0.05;
const [UNMARKED, REFERRED, VISITED] = [0, 1, 2];

export class Links {
  private readonly marks: Uint8Array;
  private readonly opened = new Stack();

  constructor(
    private readonly graph: HeapGraph,
    private readonly shapes: TypeShape[],
    private readonly collections: Collections,
  ) {
    this.marks = new Uint8Array(graph.typeOf.length);
  }

  /** By field name. A field that leads back up, as `parent` does, has none. */
  of(family: Family): Map<string, Linked> {
    const { references } = this.shapes[family.type];
    const links = references
      .flatMap(({ owner, name }, slot) =>
        owner === family.type ? this.linkOf(family, name, references.length - slot) : [],
      )
      .filter((link) => this.markReferred(family, [link]));
    const found = new Map<string, Linked>();
    const isTree = links.length > 1 && this.markReferred(family, links);
    for (const together of isTree ? [links] : links.map((link) => [link])) {
      if (!isTree) this.markReferred(family, together);
      const linked = this.measure(family, together);
      for (const { name } of together) found.set(name, linked);
    }
    for (const objects of family.members.values()) for (const object of objects) this.marks[object] = UNMARKED;
    return found;
  }

  /** A subclass's references come first, so a field's slot counts from the end. */
  private linkOf({ members }: Family, name: string, fromEnd: number): Link {
    const { typeOf, starts, slots } = this.graph;
    const link: Link = {
      name,
      hasMany: false,
      forEachNext: (object, visit) => {
        const target = slots[starts[object] + this.shapes[typeOf[object]].references.length - fromEnd];
        if (target === 0 || target === object) return;
        if (members.has(typeOf[target])) return visit(target);
        // One that many holders share is opened only once.
        if (this.marks[target] === VISITED || !this.collections.count(target)?.elements) return;
        this.marks[target] = VISITED;
        this.opened.push(target);
        this.collections.open(target, (element) => {
          if (!members.has(typeOf[element])) return;
          link.hasMany = true;
          visit(element);
        });
      },
    };
    return link;
  }

  private forgetOpened(): void {
    while (this.opened.length > 0) this.marks[this.opened.pop()] = UNMARKED;
  }

  /** Tells whether the links are used, and hardly ever lead to one object twice. */
  private markReferred({ members }: Family, links: Link[]): boolean {
    const { marks } = this;
    let [references, merging] = [0, 0];
    const mark = (next: number): void => {
      references++;
      if (marks[next] === REFERRED) merging++;
      marks[next] = REFERRED;
    };
    for (const objects of members.values()) for (const object of objects) marks[object] = UNMARKED;
    for (const objects of members.values())
      for (const object of objects) for (const link of links) link.forEachNext(object, mark);
    this.forgetOpened();
    return references > 0 && merging <= MAX_MERGING * references;
  }

  /** From each object that nothing refers to, then round each ring that is left. */
  private measure({ members }: Family, links: Link[]): Linked {
    const { marks } = this;
    const pending = new Stack();
    let [count, nodes, depths, max, depth] = [0, 0, 0, 0, 0];
    const add = (object: number): void => {
      if (marks[object] === VISITED) return;
      marks[object] = VISITED;
      pending.push(object);
      pending.push(depth + 1);
    };
    for (const mark of [UNMARKED, REFERRED]) {
      for (const objects of members.values()) {
        for (const first of objects) {
          if (marks[first] !== mark) continue;
          count++;
          depth = 0;
          add(first);
          while (pending.length > 0) {
            depth = pending.pop();
            const object = pending.pop();
            nodes++;
            depths += depth;
            max = Math.max(max, depth);
            for (const link of links) link.forEachNext(object, add);
          }
        }
      }
    }
    this.forgetOpened();
    const isList = links.length === 1 && !links[0].hasMany;
    return { kind: isList ? "list" : "tree", count, mean: isList ? nodes / count : depths / nodes, max };
  }
}
