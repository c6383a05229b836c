/** Adds up one field's figures, holder by holder. */
import { rollups, sum } from "d3-array";
import { largestFirst, MAX_CLASSES } from "../profile/heap";
import { BLOCKS, type HeapType } from "../profile/heaps/graph";
import { type ClassBytes, type FieldHeap, SIZE_BOUNDS } from "../protocol/heap";
import { type Counts, noCounts } from "./collections";
import { GroupTally } from "./groups";

/** Objects and bytes by type. */
export class TypeTally {
  readonly byType = new Map<number, { objects: number; bytes: number }>();

  add(type: number, bytes: number, objects = 1): void {
    let counts = this.byType.get(type);
    if (!counts) this.byType.set(type, (counts = { objects: 0, bytes: 0 }));
    counts.objects += objects;
    counts.bytes += bytes;
  }

  addAll({ byType }: TypeTally): void {
    for (const [type, { objects, bytes }] of byType) this.add(type, bytes, objects);
  }

  get bytes(): number {
    return sum(this.byType.values(), ({ bytes }) => bytes);
  }

  /** Classes of one name in several loaders are added up. */
  classes(types: HeapType[]): ClassBytes[] {
    return rollups(
      this.byType,
      (same) => ({ objects: sum(same, ([, each]) => each.objects), bytes: sum(same, ([, each]) => each.bytes) }),
      ([type]) => types[type].name,
    ).map(([name, counts]) => ({ class: name, ...counts }));
  }

  largest(types: HeapType[]): ClassBytes[] {
    return largestFirst(this.classes(types)).slice(0, MAX_CLASSES);
  }
}

export class FieldTally {
  holders = 0;
  shared = 0;
  readonly targets = new TypeTally();
  readonly owned = new TypeTally();
  readonly collections = new GroupTally();
  /** By `BLOCKS`. A static field has none. */
  near: number[] | undefined;
  private readonly sizes = new Array<number>(SIZE_BOUNDS.length + 1).fill(0);
  private readonly totals = noCounts();
  private largest = 0;

  addContents({ size, capacity, spare, elements, boxed }: Counts): void {
    let bucket = 0;
    while (bucket < SIZE_BOUNDS.length && size > SIZE_BOUNDS[bucket]) bucket++;
    this.sizes[bucket]++;
    this.largest = Math.max(this.largest, size);
    const { totals } = this;
    totals.size += size;
    totals.capacity += capacity;
    totals.spare += spare;
    totals.elements += elements;
    totals.boxed += boxed;
  }

  figures(types: HeapType[], cacheLine: number): FieldHeap {
    const { holders, sizes, totals, near, largest } = this;
    const classes = this.targets.classes(types).sort((a, b) => b.objects - a.objects);
    const [targets, collections] = [sum(classes, ({ objects }) => objects), sum(sizes)];
    const figures: FieldHeap = {
      holders,
      nullShare: (holders - targets) / holders,
      sharedShare: this.shared / (targets || 1),
      ownedBytes: this.owned.bytes,
      owned: this.owned.largest(types),
      targets: classes.slice(0, MAX_CLASSES).map((each) => ({ class: each.class, share: each.objects / targets })),
    };
    if (near && targets > 0) {
      const inLine = sum(near, (count, block) => (BLOCKS[block] <= cacheLine ? count : 0));
      const [sameLine, samePage, elsewhere] = [inLine, sum(near) - inLine, targets - sum(near)].map(
        (count) => count / targets,
      );
      figures.distance = { sameLine, samePage, elsewhere };
    }
    if (collections === 0) return figures;
    const [spareShare, boxedShare] = [totals.spare / (totals.capacity || 1), totals.boxed / (totals.elements || 1)];
    const contents = { meanSize: totals.size / collections, largest, sizes, spareShare, boxedShare };
    return { ...figures, emptyShare: sizes[0] / collections, contents };
  }
}
