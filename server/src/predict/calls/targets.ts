/** The methods that one call in one frame may run, from all that is known of its receiver. */
import { type Callee, type CallEvent, isAccess } from "../../flow/graph";
import type { Program } from "../../index/program";
import type { FlowNode, MethodSummary } from "../../index/summary";
import type { Heap } from "../../profile/heap";
import type { Settings } from "../../protocol/settings";
import { declaredMethod, dispatch, type Population, populationOf, type Target } from "./dispatch";
import { typeTestsAt } from "./facts";
import { type Frame, type Known, rootFrame, trace } from "./frame";
import { isModel, type JdkModels, modelOf, modelTargets } from "./models";
import { exactly, filtered, heldPopulation, knownPopulation, seenPopulation } from "./receivers";

export interface World {
  program: Program;
  fields: Settings["fields"];
  /** Whether recorded odds and receivers count. */
  useProfile: boolean;
  /** With them, calls into the JDK are followed. */
  models?: JdkModels;
  /** It tells the real classes of fields, and how many objects a class has. */
  heap?: Heap;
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

/** `depth` counts the calls whose results are being looked into. */
export function targetsOf(world: World, frame: Frame, call: CallEvent, depth = 0): Targets {
  const { program, models } = world;
  const { callee } = call;
  if (call.isInner && !models) return [];
  const isInLibrary = callee?.inLibrary === true || isModel(frame.method);
  if (callee && !callee.isVirtual) {
    // Most calls are direct, and their sites share one list.
    const targets = isInLibrary
      ? [{ method: models && modelOf(models, { id: callee.classId, receiver: undefined }, callee), p: 1 }]
      : program.memo(declaredMethod, callee, () => [{ method: declaredMethod(program, callee.classId, callee), p: 1 }]);
    const own = call.receiver[0] === "this" ? frame.population : undefined;
    const population = call.creates ? exactly(program, [call.creates]) : own;
    return population ? [{ method: targets[0].method, p: 1, population }] : targets;
  }
  const known = trace(frame, call.receiver).filter((each) => each.kind !== "constant");
  if (known.length === 1) {
    const targets = functionTargets(world, known[0], call);
    if (targets) return targets;
  }
  if (!callee) return [];
  const narrowed = knownPopulation(world, frame, call, known, depth);
  const isExact = narrowed?.length === 1;
  const population = afterTests(
    world,
    frame,
    call,
    (!isExact && world.useProfile && seenPopulation(program, frame, call)) ||
      (!isExact && heldPopulation(world, known)) ||
      narrowed,
  );
  const found = population ? dispatch(program, population, callee) : [];
  if (!models) return found.length > 0 ? found : anyTargets(program, callee);
  const otherwise = (): Targets =>
    isInLibrary ? dispatch(program, exactly(program, [callee.classId]), callee) : anyTargets(program, callee);
  const targets = found.length > 0 ? found : otherwise();
  if (targets === "unknown" || (targets.every(({ method }) => method) && !call.isInner)) return targets;
  return program.memo(targets, call.isInner, () => {
    const all = targets.flatMap(({ method, p, population }) =>
      method ? { method, p, population } : modelTargets(models, { p, population: population! }, callee),
    );
    return all.filter(({ method }) => !call.isInner || (method && isModel(method))).sort((a, b) => b.p - a.p);
  });
}

function afterTests(
  world: World,
  frame: Frame,
  call: CallEvent,
  known: Population | undefined,
): Population | undefined {
  const { program } = world;
  let population = known;
  for (const { classId, holds } of typeTestsAt(world, frame, call)) {
    const isNarrower = holds && program.classById(classId)?.ancestors.includes(call.callee!.classId);
    if (isNarrower) population ??= populationOf(program, classId);
    else if (!call.callee!.inLibrary) population ??= populationOf(program, call.callee!.classId);
    population &&= filtered(program, population, classId, holds);
  }
  return population;
}

/** A library's type mostly holds a library's object, so its subclasses in the sources are followed only when known. */
function anyTargets(program: Program, callee: Callee): Targets {
  if (callee.inLibrary) return [];
  const population = populationOf(program, callee.classId);
  return population ? dispatch(program, population, callee) : "unknown";
}

function functionTargets({ program }: World, known: Known, { callee, args }: CallEvent): Targets | undefined {
  if (known.kind !== "lambda" && known.kind !== "reference") return undefined;
  // A default method, such as `andThen`, is not the function itself.
  const isOwnMethod = !callee || !declaredMethod(program, callee.classId, callee);
  if (known.kind === "lambda" && isOwnMethod && (!callee || known.method.heading.parameters.length === args.length)) {
    const isIndirect = known.method.heading.parameters.length !== args.length;
    return [{ method: known.method, p: 1, creator: known.frame, isIndirect, population: known.frame.population }];
  }
  if (known.kind !== "reference" || !isOwnMethod) return undefined;
  const targets = known.callee.isVirtual
    ? anyTargets(program, known.callee)
    : [{ method: declaredMethod(program, known.callee.classId, known.callee), p: 1 }];
  return targets === "unknown" ? targets : targets.map((target) => ({ ...target, isIndirect: true }));
}

/** Each event's targets in the sources, when nothing is known of the method's callers. An access has none. */
export function ownTargets(world: World, method: MethodSummary): Targets[] {
  return world.program.memo(world.useProfile ? "measured targets" : "targets", method, () => {
    const [frame, sources] = [rootFrame(method, method.nodes), { ...world, models: undefined }];
    const targets: Targets[] = method.events.map(() => NONE);
    for (const index of new Set(method.nodes.flatMap(({ events }) => events))) {
      const event = method.events[index];
      if (!isAccess(event)) targets[index] = targetsOf(sources, frame, event);
    }
    return targets;
  });
}

const NONE: Targets = [];
