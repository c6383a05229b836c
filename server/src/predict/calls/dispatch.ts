/** Which methods a call can reach, and how likely each is. */
import type { Callee } from "../../flow/graph";
import type { MethodSummary } from "../../index/summary";
import type { Program, Receiver } from "../../index/program";

/** Classes that an object may have, with their weights. With no `receiver`, it is one from a library. */
export type Population = readonly { id: string; receiver: Receiver | undefined; weight: number }[];

export interface Target {
  /** Absent for a library's method. */
  method: MethodSummary | undefined;
  p: number;
  /** The classes that lead to this method. */
  population?: Population;
}

/** A class that the sources never create may still be created by their users, or by reflection. */
const NEVER_CREATED = 0.1;
/** With more subtypes than this, no one of them is a fair guess. */
const MAX_SUBTYPES = 400;

function matches({ parameters }: Callee, { heading }: MethodSummary, loosely: boolean): boolean {
  const fits = (wanted: string, index: number): boolean =>
    wanted === heading.parameters[index] ||
    (wanted.startsWith("*") && (loosely || wanted.slice(1) === heading.parameters[index]));
  return heading.parameters.length === parameters.length && parameters.every(fits);
}

export function declaredMethod(program: Program, classId: string, callee: Callee): MethodSummary | undefined {
  const methods = program.methodsOf(classId, callee.name);
  return (
    methods.find((method) => matches(callee, method, false)) ?? methods.find((method) => matches(callee, method, true))
  );
}

function selectMethod(
  program: Program,
  { file, ancestors, lambda }: Receiver,
  callee: Callee,
): MethodSummary | undefined {
  const own = lambda?.method === callee.name ? program.methodAt(file, lambda.index) : undefined;
  if (own?.heading.parameters.length === callee.parameters.length) return own;
  for (const ancestor of ancestors) {
    const method = declaredMethod(program, ancestor, callee);
    if (method && !method.isPrivate && !method.isStatic) return method;
  }
  return undefined;
}

/** Every class below one, weighted by how often the sources create it. Absent if they are too many. */
export function populationOf(program: Program, classId: string): Population | undefined {
  return program.memo(populationOf, classId, () => {
    const subtypes = program.subtypesOf(classId);
    if (subtypes.size > MAX_SUBTYPES) return undefined;
    const concrete = [...subtypes].filter(({ isAbstract }) => !isAbstract).sort((a, b) => (a.id < b.id ? -1 : 1));
    const itself = program.classById(classId);
    if (concrete.length === 0) return [{ id: classId, receiver: itself, weight: 1 }];
    return concrete.map((receiver) => ({
      id: receiver.id,
      receiver,
      weight: program.creationsOf(receiver) || NEVER_CREATED,
    }));
  });
}

/** Likeliest first. Classes that the call's own type rules out are left out, and there may be none left. */
export function dispatch(program: Program, population: Population, callee: Callee): Target[] {
  return program.memo(population, callee, () => {
    const groups = new Map<MethodSummary | undefined, Population[number][]>();
    let total = 0;
    for (const member of population) {
      if (member.receiver && !member.receiver.ancestors.includes(callee.classId)) continue;
      const method = member.receiver && selectMethod(program, member.receiver, callee);
      if (!groups.has(method)) groups.set(method, []);
      groups.get(method)!.push(member);
      total += member.weight;
    }
    return [...groups]
      .map(([method, members]): Target => {
        const p = members.reduce((sum, { weight }) => sum + weight, 0) / total;
        return { method, p, population: members.length === population.length ? population : members };
      })
      .sort((a, b) => b.p - a.p);
  });
}
