/** What the JDK's documentation says of its methods that take a function. The others store it, or run it elsewhere. */

/** A stream runs its functions `later`, at its terminal operation. */
export type FunctionRuns = "once" | "maybe" | "repeatedly" | "later";

const REPEATS = /^(forEach.*|removeIf|replaceAll|sort|setAll|min|max|binarySearch)$/;
const RUNS_ONCE = /^(compute|tryAdvance|doPrivileged|(update|accumulate)AndGet|getAnd(Update|Accumulate))$/;
const MAY_RUN = /^(computeIf(Absent|Present)|merge|requireNonNullElseGet)$/;

/** `result` is the name of the method's return type. */
export function howFunctionsRun(owner: string, name: string, result: string): FunctionRuns | undefined {
  if (!owner.startsWith("java.")) return undefined;
  if (/^java\.util\.stream\.(\w*Stream|Collectors)$/.test(owner)) {
    return /(Stream|Collector)$/.test(result) ? "later" : "repeatedly";
  }
  if (owner === "java.util.Comparator" && /^(comparing|thenComparing|reversed)/.test(name)) return "later";
  if (REPEATS.test(name)) return "repeatedly";
  if (RUNS_ONCE.test(name)) return "once";
  return MAY_RUN.test(name) || owner.startsWith("java.util.Optional") ? "maybe" : undefined;
}

/** Of a class and a method's name: those that go through the elements of their receiver. */
export const VISITS_ELEMENTS = /^java\.util\.stream\.\w*Stream |^java\.(?!util\.Iterator)\S+ (forEach|removeIf)$/;
/** The steps that it takes, each with its class. */
export const ITERATION = {
  entrySet: "java.util.Map",
  iterator: "java.util.Set",
  next: "java.util.Iterator",
  getKey: "java.util.Map$Entry",
  getValue: "java.util.Map$Entry",
};
/** Later stages of a stream get what the function returns. */
export const CHANGES_ELEMENT = /^(flatM|m)ap/;
