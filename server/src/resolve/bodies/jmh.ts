/** Reads JMH's annotations. They are told by their names and the imports, so JMH's jar is not needed. */
import { option, options } from "../../symbols/lombok/annotations";
import type { Annotation, ClassNode, Import, MethodNode } from "../../syntax/ast";
import type { Benchmark, JmhClass, JmhMethod } from "../resolved";
import { erasedName, type Type } from "../types/types";
import type { ClassContext } from "./context";
import { fieldConstant } from "./field-constants";

const PACKAGE = "org.openjdk.jmh.annotations";

function find(annotations: Annotation[], name: string, imports: Import[]): Annotation | undefined {
  const isImported = (): boolean => {
    const single = imports.find((each) => !each.onDemand && each.name.endsWith(`.${name}`));
    return single ? single.name === `${PACKAGE}.${name}` : imports.some((each) => each.name === PACKAGE);
  };
  return annotations.find((each) => each.name === `${PACKAGE}.${name}` || (each.name === name && isImported()));
}

/** An element is a literal, or may name a constant of a class around it. */
function valueOf(element: string, context: ClassContext | undefined): string {
  if (!context) return element;
  const field = context.symbol.field(element.replace(`${context.label}.`, ""));
  return field ? String(fieldConstant(field) ?? element) : valueOf(element, context.enclosing);
}

/** What a method and a class can both have. */
function runOptions(annotations: Annotation[], context: ClassContext): Pick<JmhClass, "fork" | "isThreaded"> {
  const [fork, threads] = ["Fork", "Threads"].map((name) => find(annotations, name, context.unit.imports));
  const lists = (["jvmArgsPrepend", "jvmArgs", "jvmArgsAppend"] as const).flatMap((name) => {
    const elements = options(fork, name);
    return elements ? [[name, elements.map((each) => valueOf(each, context))] as const] : [];
  });
  return {
    fork: Object.fromEntries(lists),
    isThreaded: threads && valueOf(option(threads, "value") ?? "1", context) !== "1",
  };
}

export function jmhClass({ annotations }: ClassNode, context: ClassContext): JmhClass | undefined {
  const [state, ...others] = ["State", "Fork", "Threads"].map((name) => find(annotations, name, context.unit.imports));
  if (!state && !others.some(Boolean)) return undefined;
  const scope = state && (option(state, "value")?.endsWith("Thread") ? "thread" : "shared");
  return { kind: "class", scope, ...runOptions(annotations, context) };
}

export function jmhMethod(
  { annotations }: MethodNode,
  types: readonly Type[],
  context: ClassContext,
): JmhMethod | undefined {
  if (annotations.length === 0) return undefined;
  const named = (name: string): Annotation | undefined => find(annotations, name, context.unit.imports);
  if (!named("Benchmark") && !named("Setup")) return undefined;
  const parameters = types.map((type) => (type.kind === "class" ? type.symbol.id : erasedName(type)));
  if (named("Setup")) return { kind: "setup", parameters };
  const [group, count] = ["Group", "GroupThreads"].map((name) => option(named(name), "value"));
  const benchmark: Benchmark = { kind: "benchmark", parameters, ...runOptions(annotations, context) };
  if (group !== undefined) benchmark.group = valueOf(group, context);
  if (count !== undefined) benchmark.groupThreads = Number(valueOf(count, context));
  return benchmark;
}
