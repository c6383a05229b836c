/** The classes that the receiver of a call may have, from where it comes from and from the tests that it has passed. */
import { type AccessEvent, type CallEvent, isAccess, type Origin } from "../../flow/graph";
import type { Program } from "../../index/program";
import { comparatorOf, elementsOf, factoryResult, fieldAt } from "../../index/stores";
import type { MethodSummary } from "../../index/summary";
import { COLLECTION_METHODS } from "../../jdk/models";
import { fieldIn } from "../../profile/heap";
import { dispatch, type Population, populationOf } from "./dispatch";
import { callOf, type Frame, type Known, outermostModel, rootFrame, trace } from "./frame";
import { isModel } from "./models";
import { targetsOf, type World } from "./targets";

/** How many calls are looked into for the class of their result. */
const MAX_RESULT_DEPTH = 2;
const MAX_RESULT_TARGETS = 3;

export function exactly(program: Program, ids: string[]): Population {
  return program.memo(exactly, ids.join(), () => ids.map((id) => ({ id, receiver: program.classById(id), weight: 1 })));
}

/** The field that holds the collection that a call is made on, itself or through its views. */
function holderOf(frame: Frame, call: CallEvent): AccessEvent["field"] | undefined {
  const [origin] = call.receiver;
  const source = typeof origin === "number" && call.receiver.length === 1 ? frame.method.events[origin] : undefined;
  if (source?.kind !== "call") return fieldAt(frame.method, call.receiver);
  const isView = COLLECTION_METHODS.givesView.test(source.callee?.name ?? "") && source.callee?.inLibrary;
  return isView && frame.method.events.indexOf(call) > (origin as number) ? holderOf(frame, source) : undefined;
}

function elementClasses({ program }: World, frame: Frame, call: CallEvent): string[] | undefined {
  const holder =
    call.callee?.inLibrary && COLLECTION_METHODS.givesElement.test(call.callee.name) && holderOf(frame, call);
  return holder ? program.classesReaching(elementsOf(holder)) : undefined;
}

function loadedClasses(world: World, frame: Frame, { field }: AccessEvent): string[] | undefined {
  if (!isModel(frame.method)) return world.program.classesReaching(field);
  if (world.models!.methodsOf(field.type)) return [field.type];
  const entered = outermostModel(frame);
  const [user, call] = [entered.caller!.frame, callOf(entered)!];
  if (field.name !== "comparator")
    return field.type === "java.lang.Object" && field.name !== "key" ? elementClasses(world, user, call) : undefined;
  const holder = holderOf(user, call);
  return holder && world.program.classesReaching(comparatorOf(holder));
}

function resultClasses(world: World, frame: Frame, call: CallEvent, depth: number): string[] | undefined {
  const made = factoryResult(call);
  if (made) return [made];
  if (call.callee?.inLibrary !== false) return elementClasses(world, frame, call);
  const targets =
    depth < MAX_RESULT_DEPTH && !isModel(frame.method) ? targetsOf(world, frame, call, depth + 1) : "unknown";
  if (targets === "unknown" || targets.length > MAX_RESULT_TARGETS) return undefined;
  return union(targets, ({ method }) => {
    if (!method || isModel(method)) return undefined;
    const own = rootFrame(method, method.nodes);
    return classesOf(world, trace(own, method.returns), depth + 1);
  });
}

function union<Item>(items: Item[], idsOf: (item: Item) => string[] | undefined): string[] | undefined {
  const all = new Set<string>();
  for (const item of items) {
    const ids = idsOf(item);
    if (!ids) return undefined;
    for (const id of ids) all.add(id);
  }
  return all.size > 0 ? [...all] : undefined;
}

/** All the classes that a value can have, if they are known. */
export function classesOf(world: World, known: Known[], depth = 0): string[] | undefined {
  return union(known, (each) => {
    if (each.kind === "constant") return [];
    if (each.kind === "new") return [each.classId];
    if (!("event" in each) || each.event === undefined) return undefined;
    const event = each.frame.method.events[each.event];
    return isAccess(event) ? loadedClasses(world, each.frame, event) : resultClasses(world, each.frame, event, depth);
  });
}

/** The narrowest static type that a parameter had in the calls that passed it down. */
function declaredClass(program: Program, frame: Frame, [origin, ...others]: readonly Origin[]): string | undefined {
  const call = frame.isIndirect ? undefined : callOf(frame);
  if (!call || others.length > 0 || typeof origin !== "object" || !("parameter" in origin)) return undefined;
  const near = call.argTypes?.[origin.parameter] ?? undefined;
  const far = declaredClass(program, frame.caller!.frame, call.args[origin.parameter] ?? []);
  return !near || (far && program.classById(far)?.ancestors.includes(near)) ? far : near;
}

export function knownPopulation(
  world: World,
  frame: Frame,
  call: CallEvent,
  known: Known[],
  depth: number,
): Population | undefined {
  const { program } = world;
  if (call.receiver.length === 1 && call.receiver[0] === "this")
    return frame.population ?? inheritorsOf(program, frame.method);
  if (known.length === 1 && known[0].kind === "this") return inheritorsOf(program, known[0].frame.method);
  const ids = classesOf(world, known, depth);
  if (ids) return exactly(program, ids);
  const declared = declaredClass(program, frame, call.receiver);
  if (!declared) return undefined;
  if (program.classById(declared)) return populationOf(program, declared);
  // An interface that the call names itself is narrower than `Object` or `Collection`.
  return call.callee!.inLibrary && /\.(Object|Comparable|Iterable|Collection|CharSequence)$/.test(call.callee!.classId)
    ? exactly(program, [declared])
    : undefined;
}

/** The classes whose objects run a method: those below its own that don't override it. */
export function inheritorsOf(program: Program, method: MethodSummary): Population | undefined {
  return program.memo(inheritorsOf, method, () => {
    const { classId, heading } = method;
    const all = populationOf(program, classId);
    if (!all || all.length === 1 || method.isPrivate || heading.kind !== "method") return all;
    const callee = { classId, name: heading.name, parameters: heading.parameters, isVirtual: true, inLibrary: false };
    return dispatch(program, all, callee).find((target) => target.method === method)?.population ?? all;
  });
}

export function seenPopulation(program: Program, { method }: Frame, call: CallEvent): Population | undefined {
  const seen = method.profile?.receivers?.get(call);
  if (!seen?.length) return undefined;
  return program.memo(seenPopulation, call, () =>
    seen.map(({ class: name, count }) => {
      const receiver = [...program.classesNamed(name)].find(({ ancestors }) =>
        ancestors.includes(call.callee!.classId),
      );
      return { id: receiver?.id ?? name, receiver, weight: count };
    }),
  );
}

/** The classes that a heap has in the field that a value was loaded from. */
export function heldPopulation({ program, heap }: World, [known, ...others]: Known[]): Population | undefined {
  if (!heap || known?.kind !== "loaded" || others.length > 0) return undefined;
  const event = known.frame.method.events[known.event];
  const targets = isAccess(event) ? fieldIn(heap, event.field)?.targets : undefined;
  // The name of a lambda's class doesn't tell which lambda it is.
  if (!targets?.length || targets.some((target) => target.class.includes("$$Lambda"))) return undefined;
  return program.memo(heldPopulation, targets, () =>
    targets.map(({ class: name, share }) => {
      const [receiver] = [...program.classesNamed(name)].sort((a, b) => (a.id < b.id ? -1 : 1));
      return { id: receiver?.id ?? name, receiver, weight: share };
    }),
  );
}

/** Those that pass, or fail, an `instanceof`. */
export function filtered(program: Program, population: Population, classId: string, holds: boolean): Population {
  return program.memo(population, `${classId} ${holds}`, () =>
    population.filter(({ receiver }) => !receiver || receiver.ancestors.includes(classId) === holds),
  );
}
