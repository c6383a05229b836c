/** JMH sets up a benchmark's states, and then calls each method of its group over and over, in a thread of its own. */
import { group } from "d3-array";
import type { MethodSummary } from "../index/summary";
import { annotatedIn, type BenchmarkRun, benchmarksIn, scopeOf } from "../layout/benchmarks";
import { HeapObject } from "./heap";
import type { Scenario } from "./scenarios";
import type { Sketches } from "./sketches";
import { type Datum, newTrace, siteOf, type Start, UNKNOWN } from "./trace";
import { Walker } from "./walker";

const BLACKHOLE = /(^|\.)Blackhole(@|$)/;

export function* benchmarkScenarios(sketches: Sketches, starters: ReadonlySet<MethodSummary>): Generator<Scenario> {
  const { program } = sketches;
  const runs = program.files().flatMap((file) => benchmarksIn(program, file));
  const nameOf = (run: BenchmarkRun): string => `${run.classId} ${run.group ?? run.method.heading.name}`;
  for (const members of group(runs, nameOf).values())
    if (members.length > 1 || members[0].isMany) yield walkGroup(new Walker(sketches, starters, new Set()), members);
}

function walkGroup(walker: Walker, members: BenchmarkRun[]): Scenario {
  const [{ classId, method: first }] = members;
  const parent = newTrace(first);
  const shared = new Map<string, HeapObject>();
  walker.inTrace(parent, () => {
    walker.approachThreads();
    const states = new States(walker, shared);
    states.all([classId, ...members.flatMap(({ parameters }) => parameters)].filter((id) => states.isShared(id)));
    for (const run of members) startThread(walker, run, new States(walker, shared));
  });
  walker.executors.settle(walker.traces);
  const { traces } = walker;
  return { classId, self: new HeapObject(), traces, outermost: traces, readersOf: () => [] };
}

function startThread(walker: Walker, run: BenchmarkRun, states: States): void {
  const { classId, parameters, isMany } = run;
  const { name, parameters: types } = run.method.heading;
  const callee = { classId, name, parameters: types, isVirtual: true, inLibrary: false };
  const method = walker.sketches.targetOf(callee, { classId }) ?? run.method;
  const { trace: parent, branch, loop } = walker.at;
  const [site, label] = [siteOf(run.method), `of the benchmark ${run.group ?? name}`];
  const start: Start = { parent, site, from: walker.step++, to: Infinity, branch, loop, isMany, repeats: true, label };
  walker.inTrace(newTrace(method, start), () => {
    const [self, args] = [states.of(classId), states.all(parameters)];
    walker.repeat(undefined, () => walker.run(method, self, args));
  });
}

/** The states that one thread is given. Each is made and set up when it is first asked for. */
class States {
  private readonly own = new Map<string, HeapObject>();

  constructor(
    private readonly walker: Walker,
    private readonly shared: Map<string, HeapObject>,
  ) {}

  isShared(classId: string): boolean {
    return scopeOf(this.walker.sketches.program, classId) === "shared";
  }

  all(classIds: string[]): Datum[] {
    return classIds.map((classId) => ({ object: this.of(classId), reads: UNKNOWN.reads }));
  }

  of(classId: string): HeapObject {
    const made = this.isShared(classId) ? this.shared : this.own;
    let state = made.get(classId);
    if (!state) {
      state = Object.assign(this.walker.newObject(), { classId, isCreated: true, isSink: BLACKHOLE.test(classId) });
      made.set(classId, state);
      this.setUp(classId, state);
    }
    return state;
  }

  private setUp(classId: string, state: HeapObject): void {
    const { walker } = this;
    const { program } = walker.sketches;
    const constructor = program.methodsOf(classId, "<init>").find(({ heading }) => heading.parameters.length === 0);
    state.isUnderConstruction = true;
    if (constructor) walker.run(constructor, state, []);
    for (const method of annotatedIn(program, classId)) {
      const { jmh } = method.sketch;
      if (jmh?.kind === "setup") walker.run(method, state, this.all(jmh.parameters));
    }
    state.isUnderConstruction = false;
  }
}
