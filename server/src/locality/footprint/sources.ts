/** Tells which of a call's accesses reach the same objects, and how many objects those are. */
import { type AccessEvent, ELEMENT, type Field, type FlowEvent, isAccess } from "../../flow/graph";
import { type Frame, type Known, trace } from "../../predict/calls/frame";
import { addTo } from "../../odds/markov";
import { fieldKey, type FlowNode } from "../../index/summary";

/** A way to come by objects: `this`, `this.root`, one `new`, the `next` of a walk. */
export interface Source {
  id: number;
  /** It is the same object throughout the call. */
  isSingle: boolean;
  /** How often it is evaluated. */
  times: number;
  /** For a load: the sources of the objects that it reads from, and how often the call replaces the field's value. */
  load?: { owners: Source[]; stores: number };
  count?: number;
}

/** How many different objects it is expected to give. It holds once all accesses have been asked for. */
export function countOf(source: Source): number {
  const { times, load } = source;
  if (!load) return times;
  return (source.count ??= Math.min(
    times,
    load.owners.reduce((sum, owner) => sum + countOf(owner), load.stores),
  ));
}

const eventVisits = new WeakMap<FlowNode[], Map<number, number>>();

/** How often each event happens in one run. */
export function sumVisits(nodes: FlowNode[]): Map<number, number> {
  const totals = new Map<number, number>();
  for (const { events, visits } of nodes) for (const event of visits > 0 ? events : []) addTo(totals, event, visits);
  return totals;
}

/** The same, kept for as long as the nodes are. */
export function visitsByEvent(nodes: FlowNode[]): Map<number, number> {
  return eventVisits.get(nodes) ?? eventVisits.set(nodes, sumVisits(nodes)).get(nodes)!;
}

interface FrameSources {
  byAccess: Source[][];
  byEvent: Source[];
  /** By class family: those that come from array elements, static fields and the like. */
  untraced: Map<string, Source>;
}

export class Sources {
  private serial = 0;
  private readonly frames = new Map<Frame, FrameSources>();
  /** By index, with `this` at -1. */
  private readonly parameters = new Map<number, Source>();
  private readonly loads = new Map<string, Source>();
  /** The loads whose objects are being traced, and whether that has led back to them. */
  private readonly open = new Map<Source, boolean>();
  private readonly stores = new Map<string, number>();

  /** `familyOf` gives one name to the fields that one object can have. */
  constructor(
    frames: Frame[],
    readonly isCounted: (event: FlowEvent) => boolean,
    private readonly familyOf: (field: Field, frame: Frame) => string,
  ) {
    for (const frame of frames) {
      this.frames.set(frame, { byAccess: [], byEvent: [], untraced: new Map() });
      for (const [index, visits] of visitsByEvent(frame.nodes)) {
        const event = frame.method.events[index];
        if (isAccess(event) && event.kind === "put" && event.field.isReference)
          addTo(this.stores, fieldKey(event.field), frame.runs * visits);
      }
    }
  }

  /** Where the object of an access may come from. */
  of(frame: Frame, index: number): Source[] {
    const { byAccess } = this.frames.get(frame)!;
    if (!byAccess[index]) {
      const { object, field } = frame.method.events[index] as AccessEvent;
      const sources: Source[] = [];
      for (const known of trace(frame, object)) {
        const source = this.sourceOf(known, field, frame);
        if (source && !sources.includes(source)) sources.push(source);
      }
      byAccess[index] = sources;
    }
    return byAccess[index];
  }

  private create(times: number, isSingle = false): Source {
    return { id: this.serial++, isSingle, times, load: undefined, count: undefined };
  }

  private sourceOf(known: Known, field: Field, user: Frame): Source | undefined {
    switch (known.kind) {
      case "this":
      case "parameter": {
        const index = known.kind === "this" ? -1 : known.index;
        if (known.kind === "parameter" && index < 0) return this.untraced(known.frame, this.familyOf(field, user));
        if (!this.parameters.has(index)) this.parameters.set(index, this.create(1, true));
        return this.parameters.get(index);
      }
      case "loaded":
        if (!this.isCounted(known.frame.method.events[known.event]))
          return this.untraced(known.frame, this.familyOf(field, user));
        return this.loaded(known.frame, known.event);
      case "new":
      case "other":
        if (known.event === undefined) return this.untraced(known.frame, this.familyOf(field, user));
        return (this.frames.get(known.frame)!.byEvent[known.event] ??= this.create(timesOf(known.frame, known.event)));
      default:
        return undefined;
    }
  }

  private untraced(frame: Frame, family: string): Source {
    const { untraced } = this.frames.get(frame)!;
    if (!untraced.has(family)) untraced.set(family, this.create(Infinity));
    return untraced.get(family)!;
  }

  /** Loads of one field from the same objects are one source. An element, or a load that feeds itself, gives a new object each time. */
  private loaded(frame: Frame, index: number): Source {
    const { byEvent } = this.frames.get(frame)!;
    const known = byEvent[index];
    if (known) {
      if (this.open.has(known)) this.open.set(known, true);
      return known;
    }
    const own = (byEvent[index] = this.create(timesOf(frame, index)));
    this.open.set(own, false);
    const owners = this.of(frame, index);
    const isWalk = this.open.get(own);
    this.open.delete(own);
    const location = (frame.method.events[index] as AccessEvent).field;
    if (isWalk || location.name === ELEMENT) return own;

    const field = fieldKey(location);
    const key = `${owners.map(({ id }) => id).join()} ${field}`;
    const same = this.loads.get(key);
    if (same) {
      same.times += own.times;
      return (byEvent[index] = same);
    }
    const holders = location.isStatic ? [this.create(1, true)] : owners;
    own.load = { owners: holders, stores: this.stores.get(field) ?? 0 };
    own.isSingle = holders.length === 1 && holders[0].isSingle && own.load.stores === 0;
    this.loads.set(key, own);
    return own;
  }
}

function timesOf({ runs, nodes }: Frame, event: number): number {
  return runs * (visitsByEvent(nodes).get(event) ?? 0);
}
