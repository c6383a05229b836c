/** Finds the model of a JDK method. Models are small Java classes, analysed like any other. */
import type { Callee } from "../../flow/graph";
import type { MethodSummary } from "../../index/summary";
import { ANY_OTHER, USUAL_CLASSES } from "../../jdk/models";
import type { Population, Target } from "./dispatch";

export interface JdkModels {
  /** Its own, then those that it inherits. Absent for a class with no model. */
  methodsOf(classId: string): readonly MethodSummary[] | undefined;
}

/** Only a source class's id names a file. */
export function isModel({ classId }: MethodSummary): boolean {
  return !classId.includes("@");
}

/** One method of a model may stand for all overloads with objects in the same places. */
function selectModel(methods: readonly MethodSummary[], { name, parameters }: Callee): MethodSummary | undefined {
  const erased = parameters.map((type) => type.replace("*", ""));
  const named = methods.filter(({ heading }) => heading.name === name && heading.parameters.length === erased.length);
  const fits = (type: string, at: number): boolean =>
    type === erased[at] || (type.startsWith("java.lang.Object") && /[.[]|^[A-Z]/.test(erased[at]));
  return (
    named.find(({ heading }) => heading.parameters.every(fits)) ??
    (/^(toString|hashCode|equals|<init>)$/.test(name)
      ? undefined
      : methods.find(({ heading }) => heading.name === ANY_OTHER))
  );
}

export function modelOf(
  models: JdkModels,
  { id, receiver }: Omit<Population[number], "weight">,
  callee: Callee,
): MethodSummary | undefined {
  for (const classId of receiver?.ancestors ?? [USUAL_CLASSES.get(id) ?? id]) {
    const methods = models.methodsOf(classId);
    if (methods) return selectModel(methods, callee);
  }
  return undefined;
}

/** Shares out a target that has no method in the sources. */
export function modelTargets(
  models: JdkModels,
  { p, population }: Required<Omit<Target, "method">>,
  callee: Callee,
): Target[] {
  const total = population.reduce((sum, { weight }) => sum + weight, 0);
  const targets = new Map<MethodSummary | undefined, Target>();
  for (const member of population) {
    const method = modelOf(models, member, callee);
    const known = targets.get(method);
    const own = { ...member, id: USUAL_CLASSES.get(member.id) ?? member.id };
    targets.set(method, {
      method,
      p: (known?.p ?? 0) + (p * member.weight) / total,
      population: [...(known?.population ?? []), own],
    });
  }
  return [...targets.values()];
}
