/** The volatile fields that subclasses inherit from the JDK, and the methods that use them. */
import { ATOMIC_METHODS, ATOMICS } from "./atomics";

export interface InheritedField {
  name: string;
  type: string;
  reads: RegExp;
  writes: RegExp;
}

const SYNCHRONIZER = { name: "state", reads: /^getState$/, writes: /State$|^(tryA|a)cquire|^release/ };

/** By the class that declares the field. A method that `reads` matches only reads it. */
export const INHERITED_FIELDS = new Map<string, InheritedField>([
  ["java.lang.Thread", { name: "interrupted", type: "boolean", reads: /^(isI|i)nterrupted$/, writes: /^interrupt$/ }],
  ["java.util.concurrent.locks.AbstractQueuedSynchronizer", { ...SYNCHRONIZER, type: "int" }],
  ["java.util.concurrent.locks.AbstractQueuedLongSynchronizer", { ...SYNCHRONIZER, type: "long" }],
  [
    "java.util.concurrent.FutureTask",
    { name: "state", type: "int", reads: /^is(Done|Cancelled)$/, writes: /^cancel$/ },
  ],
  [
    "java.util.concurrent.ForkJoinTask",
    { name: "status", type: "int", reads: /^is(Done|Cancelled)$|^getForkJoinTaskTag$/, writes: /etForkJoinTaskTag$/ },
  ],
  ...[...ATOMICS].map(([id, type]): [string, InheritedField] => [
    id,
    { name: "value", type, reads: ATOMIC_METHODS.onlyReads, writes: ATOMIC_METHODS.writes },
  ]),
]);
