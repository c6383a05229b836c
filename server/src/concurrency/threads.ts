/** The entry to `concurrency/`: what the three analyses say of a whole program. */
import type { Field } from "../flow/graph";
import type { Program } from "../index/program";
import { fieldKey } from "../index/summary";
import type { Sharing } from "../protocol/threads";
import { type CellContention, cellContentionsIn } from "./cells";
import { type Contention, rivalryIn } from "./contention";
import { type Cycle, cyclesIn } from "./cycles";
import { SharedFields } from "./escape";
import { scenariosOf } from "./scenarios";
import { Sketches } from "./sketches";
import { Spins } from "./spins";
import type { Use } from "./trace";

type Named = Pick<Field, "classId" | "name">;

/** It holds the traces that show its cycles and contentions, so keep it no longer than it is needed. */
export class Threads {
  readonly cycles: Cycle[] = [];
  readonly contentions: Contention[] = [];
  readonly cellContentions: CellContention[] = [];
  private readonly shared: ReadonlyMap<string, Sharing>;
  private readonly handled: ReadonlySet<string>;
  private readonly rivals = new Map<string, Set<string>>();
  private readonly contendedWrappers = new Set<string>();

  constructor(program: Program) {
    const sketches = new Sketches(program);
    const [shared, spins] = [new SharedFields(sketches), new Spins(sketches)];
    for (const scenario of scenariosOf(sketches)) {
      sketches.forgetCodes();
      shared.addScenario(scenario);
      spins.addScenario(scenario);
      for (const cycle of cyclesIn(sketches, scenario)) this.cycles.push(cycle);
      const { contentions, apart } = rivalryIn(sketches, scenario, ({ uses, inherited }) => [...uses, ...inherited]);
      for (const contention of contentions) this.contentions.push(contention);
      this.cellContentions.push(...cellContentionsIn(scenario));
      for (const [a, b] of apart) this.addRivals(a, b);
      if (scenario.outermost.every(({ wrapped }) => wrapped.length === 0)) continue;
      const inlined = rivalryIn(sketches, scenario, ({ uses, wrapped }) => [...wrapped, ...uses]);
      const rivals = [...inlined.apart.flat(), ...inlined.contentions.map(({ written }) => written)];
      for (const { variable } of rivals) this.contendedWrappers.add(variable.key);
    }
    this.contentions.push(...spins.finish());
    this.shared = shared.finish();
    this.handled = new Set(sketches.handled.map(({ key }) => key));
  }

  /** Present if one thread may write the field, and another use it. */
  sharingOf(field: Named): Sharing | undefined {
    return this.shared.get(fieldKey(field));
  }

  /** A `VarHandle`, an updater or an offset stands for it. */
  hasHandle(field: Named): boolean {
    return this.handled.has(fieldKey(field));
  }

  /** Different threads write the two in one object, so nothing should put them closer together. */
  pullApart(a: Named, b: Named): boolean {
    return this.rivals.get(fieldKey(a))?.has(fieldKey(b)) ?? false;
  }

  /** The field, or the atomic wrapper in it, is written while another thread is busy with the rest of its object. */
  hasRivals(field: Named): boolean {
    return this.rivals.has(fieldKey(field)) || this.contendedWrappers.has(fieldKey(field));
  }

  private addRivals({ variable: a }: Use, { variable: b }: Use): void {
    for (const [key, rival] of [
      [a.key, b.key],
      [b.key, a.key],
    ])
      if (!this.rivals.get(key)?.add(rival)) this.rivals.set(key, new Set([rival]));
  }
}
