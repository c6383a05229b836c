/** Follows values through local variables, to tell where each object and argument comes from. */
import type { Local } from "../resolve/resolved";
import type { Block, Origin } from "./graph";

/** An origin, or a read of a local whose stores are not all known yet. */
export type Source = Origin | LocalRead;

interface LocalRead {
  local: Local;
  block: number;
  /** The store before it in its own block. */
  store: Store | undefined;
}

interface Store {
  sources: readonly Source[];
}

export const OTHER: readonly Source[] = ["other"];

/** Past this many, a value's origins say nothing that the first ones don't. */
const MAX_ORIGINS = 16;

function isRead(source: Source): source is LocalRead {
  return typeof source === "object" && "local" in source;
}

export class OriginTracker {
  /** The last store to each local in each block. */
  private readonly stores = new Map<Local, Map<number, Store>>();
  private readonly storeCounts = new Map<Local, number>();
  private readonly storesAtStart = new Map<Local, Map<number, Set<Store>>>();
  private readonly initialStores = new Map<Local, Store>();
  private readonly pending: [Origin[], readonly Source[]][] = [];
  private readonly versions = new Map<Local, number>();
  private versionCount = 0;
  private predecessors: number[][] | undefined;

  constructor(
    private readonly blocks: Block[],
    private readonly parameters: readonly Local[],
  ) {}

  store(local: Local, block: number, sources: readonly Source[]): void {
    if (!this.stores.has(local)) this.stores.set(local, new Map());
    this.stores.get(local)!.set(block, { sources });
    this.storeCounts.set(local, this.storesTo(local) + 1);
    this.versions.delete(local);
  }

  read(local: Local, block: number): Source {
    return { local, block, store: this.stores.get(local)?.get(block) };
  }

  storesTo(local: Local): number {
    return this.storeCounts.get(local) ?? 0;
  }

  /** Code from here on can be reached after stores that come later in the text. */
  newVersions(): void {
    this.versions.clear();
  }

  /** Where one read of a local always comes before another with the same version, both give the same. */
  versionOf(local: Local): number {
    if (!this.versions.has(local)) this.versions.set(local, this.versionCount++);
    return this.versions.get(local)!;
  }

  /** The list is filled by `settle`. */
  originsOf(sources: readonly Source[]): Origin[] {
    if (!sources.some(isRead)) return sources as Origin[];
    const origins: Origin[] = [];
    this.pending.push([origins, sources]);
    return origins;
  }

  /** The graph must be whole, and not yet renumbered. */
  settle(): void {
    for (const [origins, sources] of this.pending) {
      const all = new Set(sources);
      for (const source of all) {
        if (!isRead(source)) origins.push(source);
        else for (const store of this.reachingStores(source)) for (const each of store.sources) all.add(each);
        if (origins.length < MAX_ORIGINS) continue;
        origins.push("other");
        break;
      }
    }
  }

  private initialStore(local: Local): Store {
    if (!this.initialStores.has(local)) {
      const sources = local.isParameter ? [{ parameter: this.parameters.indexOf(local) }] : OTHER;
      this.initialStores.set(local, { sources });
    }
    return this.initialStores.get(local)!;
  }

  private reachingStores({ local, block, store }: LocalRead): Iterable<Store> {
    if (store) return [store];
    const stores = this.stores.get(local);
    if (!stores) return [this.initialStore(local)];
    if (!local.isParameter && this.storeCounts.get(local) === 1) return stores.values();

    if (!this.storesAtStart.has(local)) this.storesAtStart.set(local, new Map());
    const known = this.storesAtStart.get(local)!;
    const found = known.get(block) ?? new Set<Store>();
    const searched = new Set(known.has(block) ? [] : [block]);
    for (const at of searched) {
      if (found.size > MAX_ORIGINS) break;
      if (at === 0 && local.isParameter) found.add(this.initialStore(local));
      for (const before of this.predecessorsOf(at)) {
        const last = stores.get(before);
        if (last) found.add(last);
        else if (known.has(before)) for (const each of known.get(before)!) found.add(each);
        else searched.add(before);
      }
    }
    known.set(block, found);
    return found;
  }

  private predecessorsOf(block: number): number[] {
    if (!this.predecessors) {
      const predecessors = (this.predecessors = this.blocks.map((): number[] => []));
      this.blocks.forEach(({ edges }, from) => edges.forEach(({ to }) => predecessors[to].push(from)));
    }
    return this.predecessors[block];
  }
}
