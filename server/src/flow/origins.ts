/** Follows objects through local variables, to tell which earlier load each access depends on. */
import type { Access } from "../protocol/report";
import type { Local } from "../resolve/resolved";
import type { Block, FlowAccess } from "./graph";

/** Where a value may come from. */
export type Origin = "this" | "parameter" | FlowAccess | LocalRead;

interface LocalRead {
  local: Local;
  block: number;
  /** The store before it in its own block. */
  store: Store | undefined;
}

interface Store {
  origins: readonly Origin[];
}

export const NO_ORIGINS: readonly Origin[] = [];

export class OriginTracker {
  /** The last store to each local in each block. */
  private readonly stores = new Map<Local, Map<number, Store>>();
  private readonly storeCounts = new Map<Local, number>();
  private readonly objects = new Map<FlowAccess, readonly Origin[]>();
  private readonly storesAtStart = new Map<Local, Map<number, Set<Store>>>();
  private predecessors: number[][] | undefined;

  constructor(private readonly blocks: Block[]) {}

  store(local: Local, block: number, origins: readonly Origin[]): void {
    if (!this.stores.has(local)) this.stores.set(local, new Map());
    this.stores.get(local)!.set(block, { origins });
    this.storeCounts.set(local, (this.storeCounts.get(local) ?? 0) + 1);
  }

  read(local: Local, block: number): Origin {
    return { local, block, store: this.stores.get(local)?.get(block) };
  }

  noteObject(access: FlowAccess, origins: readonly Origin[]): void {
    this.objects.set(access, origins);
  }

  /** Fills in each access's `through` and `loadedBy`. The graph must be whole, and not yet renumbered. */
  settle(): void {
    for (const [access, origins] of this.objects) {
      const all = new Set(origins);
      let isOpaque = origins.length === 0;
      for (const origin of all) {
        if (typeof origin === "string") continue;
        if ("access" in origin) access.loadedBy.push(origin);
        else {
          for (const store of this.reachingStores(origin)) {
            isOpaque ||= store.origins.length === 0;
            for (const each of store.origins) all.add(each);
          }
        }
      }
      access.access.through = classify(all, access.loadedBy.length > 0, isOpaque);
    }
  }

  private reachingStores({ local, block, store }: LocalRead): Iterable<Store> {
    if (store) return [store];
    const stores = this.stores.get(local);
    const initial = local.isParameter ? PARAMETER : OPAQUE;
    if (!stores) return [initial];
    if (!local.isParameter && this.storeCounts.get(local) === 1) return stores.values();

    if (!this.storesAtStart.has(local)) this.storesAtStart.set(local, new Map());
    const known = this.storesAtStart.get(local)!;
    const found = known.get(block) ?? new Set<Store>();
    const searched = new Set(known.has(block) ? [] : [block]);
    for (const at of searched) {
      if (at === 0) found.add(initial);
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

const PARAMETER: Store = { origins: ["parameter"] };
const OPAQUE: Store = { origins: NO_ORIGINS };

function classify(origins: Set<Origin>, isLoaded: boolean, isOpaque: boolean): Access["through"] {
  if (isLoaded) return "access";
  if (isOpaque || origins.has("this") === origins.has("parameter")) return "other";
  return origins.has("this") ? "this" : "parameter";
}
