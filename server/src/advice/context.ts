/** The program as rules see it: its classes, every use of each field, and how often each use runs. */
import { group } from "d3-array";
import { type AccessEvent, type CallEvent, type Field, isAccess, isFieldAccess } from "../flow/graph";
import { methodRuns, type Runs } from "../locality/frequency";
import { type Layouts, layoutsOf } from "../layout/layouts";
import type { Threads } from "../concurrency/threads";
import type { Observed } from "../profile/observed";
import { nodesOf, type World } from "../predict/calls/targets";
import { type ClassSummary, fieldKey, type FieldSummary, type MethodSummary } from "../index/summary";
import type { Settings } from "../protocol/settings";
import { LoopWeights } from "./loop-weights";

export interface Use<Event = AccessEvent> {
  method: MethodSummary;
  event: Event;
  /** Expected times in one call of the method. */
  visits: number;
  /** How often it runs in all. Only ratios and `isHot` give it meaning. */
  heat: number;
}

/** With no profile, code that is only known to be callable has a heat of 1, and a loop or many callers add to it. */
const MIN_ESTIMATED_HEAT = 4;
/** With a profile: the share of all accesses. */
const MIN_MEASURED_SHARE = 0.001;

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

export class RuleContext {
  readonly methods: MethodSummary[];
  readonly classes: ReadonlyMap<string, ClassSummary>;
  private readonly runs: Runs;
  private readonly loopWeights: LoopWeights;
  readonly layouts: Layouts;
  private readonly uses = new Map<string, Use[]>();
  private readonly creations = new Map<string, Use<CallEvent>[]>();
  private usesByName?: Map<string | undefined, Use[][]>;
  private readonly memos = new Map<unknown, Map<unknown, unknown>>();
  private totalHeat = 0;
  /** Rules ask about many events of one method in a row. */
  private latest?: { method: MethodSummary; visits: number[] };

  constructor(
    readonly world: World,
    readonly threads: Threads,
    readonly settings: Settings,
    readonly observed?: Observed,
  ) {
    const { program } = world;
    const summaries = program.files().map((file) => program.summaryOf(file)!);
    this.methods = summaries.flatMap(({ methods }) => methods);
    this.classes = new Map(summaries.flatMap(({ classes }) => classes.map((each) => [each.id, each] as const)));
    this.runs = methodRuns(world, settings.model).runs;
    this.loopWeights = new LoopWeights(world, this.methods);
    this.layouts = layoutsOf(program, settings);
    const usesByField = new Map<Field, Use[]>();
    for (const method of this.methods) {
      const runs = this.runs.get(method)!;
      const allVisits = this.visitsOf(method);
      method.events.forEach((event, index) => {
        const visits = allVisits[index];
        const heat = runs * visits * this.loopWeights.of(method, index);
        if (isFieldAccess(event) || (isAccess(event) && event.field.isStatic)) {
          // Building a key for each access would cost more than all the rest.
          let uses = usesByField.get(event.field);
          if (!uses) usesByField.set(event.field, (uses = this.usesOf(event.field)));
          uses.push({ method, event, visits, heat });
          if (!event.field.isStatic) this.totalHeat += heat;
        } else if (!isAccess(event) && event.creates && !event.callee?.inLibrary)
          append(this.creations, event.creates, { method, event, visits, heat });
      });
    }
  }

  /** For what rules ask again and again. The program's memos would keep it long after the advice is made. */
  memo<Value>(topic: unknown, key: unknown, compute: () => Value): Value {
    const known = this.memos.get(topic) ?? this.memos.set(topic, new Map()).get(topic)!;
    if (!known.has(key)) known.set(key, compute());
    return known.get(key) as Value;
  }

  /** For each event, how often one call is expected to run it. */
  visitsOf(method: MethodSummary): number[] {
    const visits = method.events.map(() => 0);
    for (const node of nodesOf(this.world, method)) for (const event of node.events) visits[event] += node.visits;
    return visits;
  }

  heatAt(method: MethodSummary, event: number): number {
    if (this.latest?.method !== method) this.latest = { method, visits: this.visitsOf(method) };
    return this.runs.get(method)! * this.latest.visits[event] * this.loopWeights.of(method, event);
  }

  usesOf(field: Pick<Field, "classId" | "name">): Use[] {
    const key = fieldKey(field);
    if (!this.uses.has(key)) this.uses.set(key, []);
    return this.uses.get(key)!;
  }

  /** Of all fields with this name. */
  usesOfName(name: string): Use[] {
    this.usesByName ??= group(this.uses.values(), (uses) => uses.at(0)?.event.field.name);
    return this.usesByName.get(name)?.flat() ?? [];
  }

  /** Each `new` of a class in the sources. */
  creationsOf(classId: string): Use<CallEvent>[] {
    return this.creations.get(classId) ?? [];
  }

  declarationOf({ classId, name }: Pick<Field, "classId" | "name">): FieldSummary | undefined {
    return this.classes.get(classId)?.fields.find((field) => field.name === name);
  }

  /** The class and those of its supertypes that are in the sources, nearest first. */
  ancestorsOf(classId: string): ClassSummary[] {
    return this.world.program.classById(classId)?.ancestors.flatMap((id) => this.classes.get(id) ?? []) ?? [];
  }

  isHot(heat: number): boolean {
    return this.world.useProfile ? this.shareOf(heat) >= MIN_MEASURED_SHARE : heat >= MIN_ESTIMATED_HEAT;
  }

  shareOf(heat: number): number {
    return heat / (this.totalHeat || 1);
  }
}

export function heatOf(uses: { heat: number }[]): number {
  return uses.reduce((sum, { heat }) => sum + heat, 0);
}

export function isInConstructor({ method }: Pick<Use, "method">): boolean {
  return method.heading.kind === "constructor";
}
