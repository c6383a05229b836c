/** The entry to `simulate/`: all that a replay of a recording's objects shows. */
import type { ObjectWindow, RecordedObjects } from "../profile/objects/window";
import type { ClassShape } from "../protocol/shape";
import { type LayoutChange, type Machine, ORDERS, type Simulation } from "../protocol/simulation";
import { charge, type Charges, declaringName } from "./charge";
import { simulateNuma } from "./numa";
import { type HotFields, OrderReplayer } from "./orders";
import { Replayer } from "./replayer";
import { whatIf } from "./what-if";

/** What a replay needs to know of the sources. */
export interface SourceFacts {
  /** By the binary name of each class. */
  files: Map<string, string>;
  /** The classes whose `@Contended` the JVM heeds. */
  padded: ReadonlyMap<string, ClassShape>;
  /** From the sources alone. */
  hotFields: HotFields;
}

export interface SimulationQuestion extends SourceFacts {
  machine: Machine;
  nodes: number;
  /** What findings advise, best first. */
  advised: LayoutChange[];
}

const MAX_ADVISED = 8;
/** A thread with less than this share of the busiest one's accesses, such as a timer, is not worth counting. */
const BUSY = 0.002;
const MAX_LISTED = 2_000;
const JVM_CHANGES: LayoutChange[] = [{ change: "compact-headers" }, { change: "no-compressed-oops" }];

function busyThreads({ thread, threads }: ObjectWindow): number {
  const counts = new Uint32Array(threads);
  for (let at = 0; at < thread.length; at++) counts[thread[at]]++;
  return counts.filter((count) => count >= BUSY * counts[0]).length;
}

export function chargeRecorded(replayer: Replayer, analysed: { has: (name: string) => boolean }): Charges {
  const charges = charge(replayer, replayer.place().run(), analysed);
  return { ...charges, sites: charges.sites.slice(0, MAX_LISTED), fields: charges.fields.slice(0, MAX_LISTED) };
}

/** `onProgress` hears of the part that is done, from 0 to 1. */
export function simulate(
  recorded: RecordedObjects,
  question: SimulationQuestion,
  onProgress?: (share: number) => void,
): Simulation {
  const { files, machine, hotFields } = question;
  const replayer = new Replayer(recorded, machine, question.padded);
  const changes = [...JVM_CHANGES, ...question.advised.slice(0, MAX_ADVISED)];
  let steps = 0;
  const step = <Result>(result: Result): Result => (
    onProgress?.(++steps / (ORDERS.length + changes.length + 2)),
    result
  );

  const { total, sites, fields, outside } = step(chargeRecorded(replayer, files));
  const ordered = new OrderReplayer(replayer);
  const { start, from, endsRun, isShrunk, collections, touched } = recorded.window;
  const counts = {
    threads: busyThreads(recorded.window),
    objects: touched.address.length,
    liveObjects: recorded.graph.typeOf.length - 1,
  };
  return {
    ...{ version: 1, simulated: true, machine, ...total },
    window: { start, from: from || undefined, endsRun, isShrunk, collections, ...counts },
    sites: sites.map((site) => ({ ...site, file: files.get(declaringName(site.caller.class, files)!)! })),
    fields,
    outside,
    orders: ORDERS.map((order) => step({ order, ...(order === "recorded" ? total : ordered.total(order, hotFields)) })),
    ...step(simulateNuma(replayer, question.nodes, counts.threads)),
    whatIf: changes.flatMap((change) => step(whatIf(replayer, change, total.cost) ?? [])),
  };
}
