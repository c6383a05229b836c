/**
 * Estimates what the recorder measures: how often two fields fall within 8 consecutive accesses, across calls.
 * A weight that fades with each access stands in for the window. It lets a whole callee be summed up once, by the
 * fields near its start, those near its end, and how much it fades what came before.
 */
import { isAccess } from "../flow/graph";
import { nodesOf, ownTargets, type Targets, type World } from "../predict/calls/targets";
import { addTo } from "../predict/markov";
import type { FlowNode, MethodSummary } from "../predict/summary";
import { addPair, addWeights, type FieldWeights, type Tallies } from "./tally";

/** The faded weights of all later accesses add up to about the 7 of a window. */
const FADE = 0.85;
const MOST_FIELDS = 12;
/** Each sweep carries the fields once more round the loops. */
const SWEEPS_WITH_LOOPS = 3;

/** The accesses before a point, and what is left there of the accesses before the method's start. */
interface Recent {
  fields: FieldWeights;
  fromStart: number;
}

interface Profile extends Recent {
  head: FieldWeights;
}

const NO_ACCESS: Profile = { head: new Map(), fields: new Map(), fromStart: 1 };

function strongest(weights: FieldWeights): FieldWeights {
  return weights.size <= MOST_FIELDS
    ? weights
    : new Map([...weights].sort((a, b) => b[1] - a[1]).slice(0, MOST_FIELDS));
}

export function addWindowAffinity(world: World, tallies: Tallies, runs: ReadonlyMap<MethodSummary, number>): void {
  const profiles = new Map<MethodSummary, Profile>();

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
      profiles.set(method, profile);
    }
    return profiles.get(method)!;
  }

  function profileOfCall(targets: Targets): Profile {
    if (targets === "unknown" || targets.length === 0) return NO_ACCESS;
    if (targets.length === 1) return targets[0].method ? profileOf(targets[0].method) : NO_ACCESS;
    return world.program.memo(profiles, targets, () => {
      const mixed: Profile = { head: new Map(), fields: new Map(), fromStart: 0 };
      for (const { method, p } of targets) {
        const { head, fields, fromStart } = method ? profileOf(method) : NO_ACCESS;
        addWeights(mixed.head, head, p);
        addWeights(mixed.fields, fields, p);
        mixed.fromStart += p * fromStart;
      }
      return { ...mixed, head: strongest(mixed.head), fields: strongest(mixed.fields) };
    });
  }

  /** Returns what reaches the exit, and what goes back along the loops. Pairs are counted `weight` times. */
  function sweep(method: MethodSummary, nodes: FlowNode[], arriving: Recent[], weight: number): [Profile, Recent[]] {
    const head: FieldWeights = new Map();
    const goingBack: Recent[] = [];
    const targets = ownTargets(world, method);
    arriving[0] = { fields: new Map(), fromStart: 1 };
    nodes.forEach(({ events, next, p, visits }, index) => {
      const recent = arriving[index];
      for (const at of events) {
        const event = method.events[at];
        let step: Profile;
        if (isAccess(event)) {
          const fields = new Map([[tallies.of(event.field), 1]]);
          step = { head: fields, fields, fromStart: FADE };
        } else step = profileOfCall(targets[at]);
        if (step.head.size === 0) continue;
        for (const [field, share] of weight > 0 ? step.head : []) {
          addTo(head, field, visits * recent.fromStart * share);
          for (const [earlier, left] of recent.fields) addPair(earlier, field, weight * visits * left * share);
        }
        for (const [field, left] of recent.fields) recent.fields.set(field, left * step.fromStart);
        addWeights(recent.fields, step.fields, 1);
        recent.fromStart *= step.fromStart;
        if (recent.fields.size > 1.5 * MOST_FIELDS) recent.fields = strongest(recent.fields);
      }
      next.forEach((to, edge) => {
        const onward = ((to > index ? arriving : goingBack)[to] ??= { fields: new Map(), fromStart: 0 });
        const share = Math.min(1, (visits * p[edge]) / nodes[to].visits || 0);
        addWeights(onward.fields, recent.fields, share);
        onward.fromStart += share * recent.fromStart;
        if (onward.fields.size > 1.5 * MOST_FIELDS) onward.fields = strongest(onward.fields);
      });
    });
    const { fields, fromStart } = arriving[nodes.length - 1] ?? NO_ACCESS;
    return [{ head: strongest(head), fields: strongest(fields), fromStart }, goingBack];
  }

  for (const method of runs.keys()) profileOf(method);
}
