/** Running totals for fields and pairs of fields. */
import type { Field } from "../flow/graph";
import { fieldKey } from "../index/summary";

export interface FieldTally {
  field: Field;
  /** Orders the two fields of a pair. */
  serial: number;
  hotness: number;
  predictedHotness: number;
  writes: number;
  methods: number;
  /** For each field that has a higher serial, where `pairWeights` has the pair. A large program has millions. */
  pairs: Map<FieldTally, number>;
  pairWeights: number[];
}

export class Tallies {
  private readonly byKey = new Map<string, FieldTally>();
  private readonly byObject = new Map<Field, FieldTally>();

  of(field: Field): FieldTally {
    let tally = this.byObject.get(field);
    if (!tally) {
      const key = fieldKey(field);
      const serial = this.byKey.size;
      tally = this.byKey.get(key) ?? {
        field,
        serial,
        hotness: 0,
        predictedHotness: 0,
        writes: 0,
        methods: 0,
        pairs: new Map(),
        pairWeights: [],
      };
      this.byKey.set(key, tally);
      this.byObject.set(field, tally);
    }
    return tally;
  }

  all(): Iterable<FieldTally> {
    return this.byKey.values();
  }
}

export function addPair(a: FieldTally, b: FieldTally, weight: number): void {
  if (a.serial > b.serial) return addPair(b, a, weight);
  const pair = a.pairs.get(b);
  if (pair !== undefined) a.pairWeights[pair] += weight;
  else if (a !== b) a.pairs.set(b, a.pairWeights.push(weight) - 1);
}
