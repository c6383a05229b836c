/**
 * Finds a field that a thread spins on, beside an inherited one that other threads fight over. Fields that one class
 * declares are mostly used together by design, but what a superclass puts beside them is there by chance.
 */
import { group } from "d3-array";
import type { Contention } from "./contention";
import type { Scenario } from "./scenarios";
import type { Sketches } from "./sketches";
import { type Use, type Variable } from "./trace";

export class Spins {
  /** For each field that is waited on, a write of it by the code that waits. */
  private readonly waits = new Map<Variable, Use>();
  /** For each field that is compared and set, its uses in such a loop: one for each type of object. */
  private readonly fights = new Map<Variable, Map<string | undefined, Use>>();

  constructor(private readonly sketches: Sketches) {}

  addScenario({ outermost }: Scenario): void {
    for (const { uses, inherited } of outermost) {
      for (const use of [...uses, ...inherited]) {
        const { loop, variable, object, isAtomic } = use;
        if (!loop || !isAtomic) continue;
        const isPolled = (): boolean => loop.exits.some((read) => read.variable === variable);
        if (use.isWrite && loop.spins && isPolled() && !this.waits.has(variable)) this.waits.set(variable, use);
        if (!use.isRetried && !loop.exits.some((read) => read.isHandled && read.variable === variable)) continue;
        if (!this.fights.has(variable)) this.fights.set(variable, new Map());
        const byType = this.fights.get(variable)!;
        if (!object.isCreated && !byType.has(object.field?.type)) byType.set(object.field?.type, use);
      }
    }
  }

  finish(): Contention[] {
    const { program } = this.sketches;
    const fought = group(this.fights, ([{ classId }]) => classId);
    return [...this.waits].flatMap(([{ classId }, written]) => {
      const ancestors = program.classById(classId)?.ancestors ?? [];
      const names = ancestors.map((id) => this.sketches.shapeOf(id)?.name);
      return ancestors
        .slice(1)
        .flatMap((id) => fought.get(id) ?? [])
        .flatMap(([, byType]): Contention | [] => {
          const used = [...byType].find(
            ([type, use]) => type && names.includes(type) && use.loop !== written.loop,
          )?.[1];
          return used ? { evidence: "spin", classId, written, used } : [];
        });
    });
  }
}
