/** Atomic variables, and the handles that reach a field atomically. */

/** Each with the type of its value. */
export const ATOMICS = new Map([
  ["java.util.concurrent.atomic.AtomicBoolean", "boolean"],
  ["java.util.concurrent.atomic.AtomicInteger", "int"],
  ["java.util.concurrent.atomic.AtomicLong", "long"],
  ["java.util.concurrent.atomic.AtomicReference", "reference"],
]);
export const ATOMIC_ARRAY = /^java\.util\.concurrent\.atomic\.Atomic\w+Array$/;
export const ATOMIC_METHODS = {
  onlyReads: /^(get(?!And)|\w+Value)/,
  /** The new value comes from the old one. */
  advances: /add|crement|update|accumulate/i,
  swaps: /^(compare|get)AndSet$/,
  writes: /^(set|lazySet|getAnd|\w+AndGet|compareAnd|weakCompareAnd)/,
  compares: /^(c|weakC)ompareAndSet/,
  /** Each call gives the next number. */
  counts: /^(getAndIncrement|incrementAndGet)$/,
};

/** Of an `ATOMIC_ARRAY`. */
export function atomicElementType(classId: string): string {
  return ATOMICS.get(classId.replace(/Array$/, ""))!;
}

export const HANDLE_TYPES = /^(java\.lang\.invoke\.VarHandle|[\w.]+FieldUpdater|[\w.]+\.misc\.Unsafe)\b/;
export const HANDLE_METHODS = {
  accesses: /^(get|set|put|lazySet|compareAnd|weakCompareAnd|\w+AndGet)/,
  onlyReads: /^get(?!And)/,
  onlyWrites: /^(set|put|lazySet)/,
  advances: /add|crement/i,
  givesValue: /^get/,
};

/** Whether a method's result, kept in a variable of this type, is a `VarHandle`, a field updater or an `Unsafe` offset. */
export function makesHandle(name: string, type: string): boolean {
  return type === "long" ? /offset/i.test(name) : /\.VarHandle$|FieldUpdater$/.test(type);
}
