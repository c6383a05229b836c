/**
 * Estimates what the recorder measures: how often two fields fall within 8 consecutive accesses, across calls.
 * A weight that fades with each access stands in for the window. It lets a whole callee be summed up once, by the
 * fields near its start, those near its end, and how much it fades what came before.
 */
import { isFieldAccess } from "../flow/graph";
import { nodesOf, ownTargets, type Targets, type World } from "../predict/calls/targets";
import type { FlowNode, MethodSummary } from "../index/summary";
import { addPair, type FieldTally, type Tallies } from "./tally";

/** The faded weights of all later accesses add up to about the 7 of a window. */
const FADE = 0.85;
const MAX_FIELDS = 14;
/** Each sweep carries the fields once more round the loops. */
const SWEEPS_WITH_LOOPS = 3;

/** A pair that is less likely than this to fall within one window is not counted there. */
const MIN_PAIR = 0.005;

/** The few heaviest of the fields that it is given. */
class Weights {
  constructor(
    readonly fields: FieldTally[] = [],
    readonly weights: number[] = [],
  ) {}

  /** An array that has grown keeps room for more. */
  trimmed(): Weights {
    return this.fields.length === 0 ? NO_ACCESS.head : new Weights(this.fields.slice(), this.weights.slice());
  }

  add(field: FieldTally, weight: number): void {
    const { fields, weights } = this;
    let at = fields.indexOf(field);
    if (at >= 0) return void (weights[at] += weight);
    at = fields.length < MAX_FIELDS ? fields.length : this.lightest();
    if (at < fields.length && weights[at] >= weight) return;
    fields[at] = field;
    weights[at] = weight;
  }

  addAll({ fields, weights }: Weights, factor: number): void {
    for (let at = 0; at < fields.length; at++) this.add(fields[at], weights[at] * factor);
  }

  scale(factor: number): void {
    for (let at = 0; at < this.weights.length; at++) this.weights[at] *= factor;
  }

  private lightest(): number {
    let lightest = 0;
    for (let at = 1; at < this.weights.length; at++) if (this.weights[at] < this.weights[lightest]) lightest = at;
    return lightest;
  }
}

/** The accesses before a point, and what is left there of the accesses before the method's start. */
interface Recent {
  tail: Weights;
  fromStart: number;
}

interface Profile extends Recent {
  head: Weights;
}

const NO_ACCESS: Profile = { head: new Weights(), tail: new Weights(), fromStart: 1 };

function addPairs({ fields, weights }: Weights, field: FieldTally, share: number, times: number): void {
  for (let at = 0; at < fields.length; at++)
    if (weights[at] * share >= MIN_PAIR) addPair(fields[at], field, times * weights[at] * share);
}

export function addWindowAffinity(world: World, tallies: Tallies, runs: ReadonlyMap<MethodSummary, number>): void {
  const profiles = new Map<MethodSummary, Profile>();
  const mixtures = new Map<Targets, Profile>();

  function profileOf(method: MethodSummary): Profile {
    if (!profiles.has(method)) {
      // That is what a recursive call is taken to do.
      profiles.set(method, NO_ACCESS);
      const nodes = nodesOf(world, method);
      const hasLoop = nodes.some(({ next }, from) => next.some((to) => to <= from));
      let arriving: Recent[] = [];
      let profile = NO_ACCESS;
      for (let left = hasLoop ? SWEEPS_WITH_LOOPS : 1; left > 0; left--) {
        [profile, arriving] = sweep(method, nodes, arriving, left === 1 ? runs.get(method)! : 0);
      }
      profiles.set(method, {
        head: profile.head.trimmed(),
        tail: profile.tail.trimmed(),
        fromStart: profile.fromStart,
      });
    }
    return profiles.get(method)!;
  }

  function profileOfCall(targets: Targets): Profile {
    if (targets === "unknown" || targets.length === 0) return NO_ACCESS;
    if (targets.length === 1) return targets[0].method ? profileOf(targets[0].method) : NO_ACCESS;
    if (mixtures.has(targets)) return mixtures.get(targets)!;
    const mixed: Profile = { head: new Weights(), tail: new Weights(), fromStart: 0 };
    for (const { method, p } of targets) {
      const { head, tail, fromStart } = method ? profileOf(method) : NO_ACCESS;
      mixed.head.addAll(head, p);
      mixed.tail.addAll(tail, p);
      mixed.fromStart += p * fromStart;
    }
    mixtures.set(targets, mixed);
    return mixed;
  }

  /** Returns what reaches the exit, and what goes back along the loops. Pairs are counted `weight` times. */
  function sweep(method: MethodSummary, nodes: FlowNode[], arriving: Recent[], weight: number): [Profile, Recent[]] {
    const head = new Weights();
    const goingBack: Recent[] = [];
    const targets = ownTargets(world, method);
    arriving[0] = { tail: new Weights(), fromStart: 1 };
    nodes.forEach(({ events, next, p, visits }, index) => {
      const recent = arriving[index];
      const meet = (field: FieldTally, share: number): void => {
        head.add(field, visits * recent.fromStart * share);
        addPairs(recent.tail, field, share, weight * visits);
      };
      const fade = (factor: number): void => {
        recent.tail.scale(factor);
        recent.fromStart *= factor;
      };
      for (const at of events) {
        const event = method.events[at];
        if (isFieldAccess(event)) {
          const field = tallies.of(event.field);
          if (weight > 0) meet(field, 1);
          fade(FADE);
          recent.tail.add(field, 1);
          continue;
        }
        const callee = profileOfCall(targets[at]);
        if (weight > 0) callee.head.fields.forEach((field, place) => meet(field, callee.head.weights[place]));
        fade(callee.fromStart);
        recent.tail.addAll(callee.tail, 1);
      }
      next.forEach((to, edge) => {
        const onward = ((to > index ? arriving : goingBack)[to] ??= { tail: new Weights(), fromStart: 0 });
        const share = Math.min(1, (visits * p[edge]) / nodes[to].visits || 0);
        onward.tail.addAll(recent.tail, share);
        onward.fromStart += share * recent.fromStart;
      });
    });
    const { tail, fromStart } = arriving[nodes.length - 1] ?? NO_ACCESS;
    return [{ head, tail, fromStart }, goingBack];
  }

  for (const method of runs.keys()) profileOf(method);
}
