/** Replays one window again and again, with its objects laid out in different ways. */
import type { HeapGraph } from "../profile/heaps/graph";
import type { ObjectWindow, RecordedObjects } from "../profile/objects/window";
import type { ClassShape } from "../protocol/shape";
import type { AccessCounts, Machine } from "../protocol/simulation";
import { ALLOCATION, LINE_MASK, LOAD, replay, STORE } from "./caches";
import { COSTS, type Replay, timeAccesses, type TimedTrace, totalOf } from "./costs";
import { runAhead } from "./run-ahead";
import { recordedShapes, type Shapes } from "./shapes";

const OPERATION = { get: LOAD, put: STORE, new: ALLOCATION };

export class Replayer {
  readonly graph: HeapGraph;
  readonly window: ObjectWindow;
  readonly shapes: Shapes;
  /** Its lines are those of the last `place`. */
  readonly trace: TimedTrace;
  /** Above all recorded objects. */
  readonly freeAddress: number;

  constructor(
    { graph, window }: RecordedObjects,
    readonly machine: Machine,
    padded?: ReadonlyMap<string, ClassShape>,
  ) {
    const { site, thread, threads, touched, objectFrom, valueFrom } = window;
    [this.graph, this.window, this.shapes] = [graph, window, recordedShapes(graph, padded)];
    const bySite = Uint8Array.from(window.sites, ({ op }) => OPERATION[op]);
    const operations = new Uint8Array(site.length);
    for (let at = 0; at < site.length; at++) operations[at] = bySite[site[at]];
    const ahead = runAhead(window, COSTS.window);
    this.trace = { lines: new Int32Array(site.length), operations, thread, threads, objectFrom, valueFrom, ahead };
    const last = touched.address.length - 1;
    const end = last < 0 ? 0 : touched.address[last] + this.shapes.sizeOf(touched.type[last], touched.length[last]);
    this.freeAddress = (Math.floor(end / machine.page) + 2) * machine.page;
  }

  lineOf(address: number): number {
    return (address / this.machine.line) & LINE_MASK;
  }

  /** `addresses` are by touched object. */
  place(addresses: Float64Array = this.window.touched.address, shapes: Shapes = this.shapes): this {
    const { targets, sites, site, object, index } = this.window;
    const byTarget = targets.map((target) => shapes.offsetOf(target));
    const offsets = Int32Array.from(sites, ({ target }) => byTarget[target]);
    const steps = Int32Array.from(sites, ({ target }) => shapes.elementSizes[targets[target].type]);
    const { lines } = this.trace;
    const scale = 1 / this.machine.line;
    for (let at = 0; at < lines.length; at++)
      lines[at] = ((addresses[object[at]] + offsets[site[at]] + steps[site[at]] * index[at]) * scale) & LINE_MASK;
    return this;
  }

  run(nodes = 1): Replay {
    const outcomes = replay(this.trace, this.machine, nodes);
    return { outcomes, costs: timeAccesses(this.trace, outcomes) };
  }

  total(): AccessCounts {
    return totalOf(this.run(), this.window.leadIn);
  }
}
