/** What one file's methods add to the hotness and affinity of the classes that they touch. */
import type { FlowAccess } from "../flow/graph";
import type { ChainState } from "../predict/chain";
import { addTo } from "../predict/markov";

export interface FieldUsage {
  hotness: number;
  writes: number;
  methods: number;
}

export interface ClassUsage {
  fields: Map<string, FieldUsage>;
  /** By `pairKey`. */
  pairs: Map<string, number>;
}

/** By `classKey`. */
export type Usage = Map<string, ClassUsage>;

export function classKey(file: string, className: string): string {
  return `${className} ${file}`;
}

function pairKey(a: string, b: string): string {
  return a < b ? `${a} ${b}` : `${b} ${a}`;
}

/** For each class, how often each of its fields is accessed. */
type Counts = Map<ClassUsage, Map<string, number>>;

function addCounts(into: Counts, counts: Counts, factor: number): void {
  for (const [owner, fields] of counts) {
    if (!into.has(owner)) into.set(owner, new Map());
    for (const [field, count] of fields) addTo(into.get(owner)!, field, count * factor);
  }
}

/** The paper's affinity: two accesses are affine when they are at most two states apart. Visits give the weights. */
export function addUsage(usage: Usage, states: ChainState<FlowAccess>[]): void {
  const touched = new Set<FieldUsage>();
  const own = states.map(({ accesses, visits }) => {
    const counts: Counts = new Map();
    for (const { access, declaredIn } of accesses) {
      if (declaredIn === undefined) continue;
      const key = classKey(declaredIn, access.class);
      if (!usage.has(key)) usage.set(key, { fields: new Map(), pairs: new Map() });
      const owner = usage.get(key)!;
      if (!owner.fields.has(access.field)) owner.fields.set(access.field, { hotness: 0, writes: 0, methods: 0 });
      const field = owner.fields.get(access.field)!;
      field.hotness += visits;
      if (access.op === "put") field.writes += visits;
      touched.add(field);
      if (!counts.has(owner)) counts.set(owner, new Map());
      addTo(counts.get(owner)!, access.field, 1);
    }
    return counts;
  });
  for (const field of touched) field.methods++;
  if (touched.size < 2) return;

  const stepAhead = (counts: Counts[]): Counts[] =>
    states.map(({ next }) => {
      const ahead: Counts = new Map();
      for (const { to, p } of next) addCounts(ahead, counts[to], p);
      return ahead;
    });
  const oneAhead = stepAhead(own);
  const near = stepAhead(oneAhead);
  states.forEach(({ visits }, index) => {
    addCounts(near[index], oneAhead[index], 1);
    // Pairs inside the state are met from both ends.
    addCounts(near[index], own[index], 0.5);
    for (const [owner, fields] of own[index]) {
      for (const [a, count] of fields) {
        for (const [b, nearby] of near[index].get(owner)!)
          if (a !== b) addTo(owner.pairs, pairKey(a, b), visits * count * nearby);
      }
    }
  });
}
