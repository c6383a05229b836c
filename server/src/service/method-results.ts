/** A small result for each of many methods, in the disk cache. Each serves for as long as all that it read is the same. */
import { readEntry, type Slot, writeEntry } from "../host/cache";
import type { Program } from "../index/program";
import type { MethodSummary } from "../index/summary";

interface Stored<Value> {
  /** What the results read, each with its state at that time. */
  inputs: [key: string, state: string][];
  /** By file and index. `reads` are indexes into `inputs`. */
  results: Map<string, { value: Value; reads: Int32Array }>;
}

export class MethodResults<Value> {
  private readonly earlier: Stored<Value>;
  private readonly isSame: (boolean | undefined)[];
  private readonly ids = new Map<string, number>();
  private readonly results: Stored<Value>["results"] = new Map();
  private hasNew = false;

  constructor(
    private readonly program: Program,
    private readonly slot: Slot,
  ) {
    this.earlier = readEntry<Stored<Value>>(slot)?.value ?? { inputs: [], results: new Map() };
    this.isSame = this.earlier.inputs.map(() => undefined);
  }

  get({ unit, index, heading }: MethodSummary, compute: () => Value): Value {
    const name = `${heading.file} ${index}`;
    const known = this.earlier.results.get(name);
    if (known?.reads.every((id) => this.holds(id))) {
      const keys = Array.from(known.reads, (id) => this.earlier.inputs[id][0]);
      return this.keep(name, known.value, keys);
    }
    this.hasNew = true;
    const { value, keys } = this.program.memos.track(() => (unit.methodAt(index), compute()));
    return this.keep(name, value, keys);
  }

  /** Those that were asked for take the place of all earlier ones. */
  save(): void {
    if (!this.hasNew) return;
    const inputs = [...this.ids.keys()].map((key): [string, string] => [key, this.program.stateOf(key)]);
    writeEntry(this.slot, { inputs, results: this.results } satisfies Stored<Value>);
  }

  private holds(id: number): boolean {
    const [key, state] = this.earlier.inputs[id];
    return (this.isSame[id] ??= this.program.stateOf(key) === state);
  }

  private keep(name: string, value: Value, keys: string[]): Value {
    const { ids } = this;
    this.results.set(name, {
      value,
      reads: Int32Array.from(keys, (key) => ids.get(key) ?? ids.set(key, ids.size).size - 1),
    });
    return value;
  }
}
