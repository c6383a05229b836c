/** The methods that one call in one frame may run, from all that is known of its receiver. */
import { type Callee, type CallEvent, isAccess } from "../../flow/graph";
import type { Settings } from "../../protocol/settings";
import { type FlowNode, type MethodSummary } from "../../index/summary";
import { declaredMethod, dispatch, type Population, populationOf, type Target } from "./dispatch";
import { type Frame, type Known, rootFrame, trace } from "./frame";
import type { Program } from "../../index/program";

export interface World {
  program: Program;
  fields: Settings["fields"];
  /** Whether recorded odds and receivers count. */
  useProfile: boolean;
}

export interface CallTarget extends Target {
  creator?: Frame;
  isIndirect?: boolean;
}

/** The targets, or `unknown` where too many classes could receive it. */
export type Targets = CallTarget[] | "unknown";

export function nodesOf({ useProfile }: World, method: MethodSummary): FlowNode[] {
  return (useProfile && method.profile?.nodes) || method.nodes;
}

export function targetsOf(world: World, frame: Frame, call: CallEvent): Targets {
  const { program } = world;
  const { callee } = call;
  if (call.isInner) return [];
  if (callee && !callee.isVirtual) {
    const method = program.memo(declaredMethod, callee, () => declaredMethod(program, callee.classId, callee));
    const population = call.creates
      ? exactly(program, [call.creates])
      : call.receiver[0] === "this"
        ? frame.population
        : undefined;
    return [{ method, p: 1, population }];
  }
  const known = trace(frame, call.receiver).filter((each) => each.kind !== "constant");
  if (known.length === 1) {
    const targets = functionTargets(world, known[0], call);
    if (targets) return targets;
  }
  if (!callee) return [];
  const narrowed = knownPopulation(program, frame, call, known);
  const isExact = narrowed?.length === 1;
  const population = (!isExact && world.useProfile && seenPopulation(program, frame, call)) || narrowed;
  const targets = population ? dispatch(program, population, callee) : [];
  return targets.length > 0 ? targets : anyTargets(program, callee);
}

/** A library's type mostly holds a library's object, so its subclasses in the sources are followed only when known. */
function anyTargets(program: Program, callee: Callee): Targets {
  if (callee.inLibrary) return [];
  const population = populationOf(program, callee.classId);
  return population ? dispatch(program, population, callee) : "unknown";
}

function functionTargets({ program }: World, known: Known, { callee, args }: CallEvent): Targets | undefined {
  // A default method, such as `andThen`, is not the function itself.
  const isOwnMethod = !callee || !declaredMethod(program, callee.classId, callee);
  if (known.kind === "lambda" && isOwnMethod && (!callee || known.method.heading.parameters.length === args.length)) {
    return [
      { method: known.method, p: 1, creator: known.frame, isIndirect: !callee, population: known.frame.population },
    ];
  }
  if (known.kind !== "reference" || !isOwnMethod) return undefined;
  const targets = known.callee.isVirtual
    ? anyTargets(program, known.callee)
    : [{ method: declaredMethod(program, known.callee.classId, known.callee), p: 1 }];
  return targets === "unknown" ? targets : targets.map((target) => ({ ...target, isIndirect: true }));
}

function exactly(program: Program, ids: string[]): Population {
  return program.memo(exactly, ids.join(), () => ids.map((id) => ({ receiver: program.classById(id), weight: 1 })));
}

function knownPopulation(program: Program, frame: Frame, call: CallEvent, known: Known[]): Population | undefined {
  if (call.receiver.length === 1 && call.receiver[0] === "this")
    return frame.population ?? inheritorsOf(program, frame.method);
  if (known.length === 1 && known[0].kind === "this") return inheritorsOf(program, known[0].frame.method);
  const ids = new Set<string>();
  for (const each of known) {
    const event = each.kind === "loaded" ? each.frame.method.events[each.event] : undefined;
    const classes =
      each.kind === "new" ? [each.classId] : event && isAccess(event) && program.classesStoredIn(event.field);
    if (!classes) return undefined;
    for (const id of classes) ids.add(id);
  }
  return ids.size > 0 ? exactly(program, [...ids]) : undefined;
}

/** The classes whose objects run a method: those below its own that don't override it. */
function inheritorsOf(program: Program, method: MethodSummary): Population | undefined {
  return program.memo(inheritorsOf, method, () => {
    const { classId, heading } = method;
    const all = populationOf(program, classId);
    if (!all || all.length === 1 || method.isPrivate || heading.kind !== "method") return all;
    const callee = { classId, name: heading.name, parameters: heading.parameters, isVirtual: true, inLibrary: false };
    return dispatch(program, all, callee).find((target) => target.method === method)?.population ?? all;
  });
}

function seenPopulation(program: Program, { method }: Frame, call: CallEvent): Population | undefined {
  const seen = method.profile?.receivers?.get(call);
  if (!seen?.length) return undefined;
  return program.memo(seenPopulation, call, () =>
    seen.map(({ class: name, count }) => {
      const receiver = [...program.classesNamed(name)].find(({ ancestors }) =>
        ancestors.includes(call.callee!.classId),
      );
      return { receiver, weight: count };
    }),
  );
}

/** Each event's targets when nothing is known of the method's callers. An access has none. */
export function ownTargets(world: World, method: MethodSummary): Targets[] {
  return world.program.memo(world.useProfile ? "measured targets" : "targets", method, () => {
    const frame = rootFrame(method, method.nodes);
    const targets: Targets[] = method.events.map(() => NONE);
    for (const index of new Set(method.nodes.flatMap(({ events }) => events))) {
      const event = method.events[index];
      if (!isAccess(event)) targets[index] = targetsOf(world, frame, event);
    }
    return targets;
  });
}

const NONE: Targets = [];
