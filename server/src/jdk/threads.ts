/** What the JDK's documentation says that its methods do with threads. */
import { plainName } from "./classes";
import { COLLECTIONS } from "./collections";

export type ThreadRole =
  /** Makes a thread or a task of its argument, to be started later. */
  | "wrap"
  /** Runs another thread: its receiver (`start`), its argument (`spawn`), or that on an executor (`submit`). */
  | "start"
  | "spawn"
  | "submit"
  /** Submits tasks, and waits for them. */
  | "invoke"
  /** Gives an executor, or a stream that has several threads. */
  | "pool"
  | "parallel"
  | "join"
  | "lock"
  | "unlock"
  /** Gives one side of a read-write lock. */
  | "view"
  | "spin"
  | "sleep"
  | "block"
  /** Puts an object into a container, or gives one from it. */
  | "put"
  | "take"
  /** Anything else that orders memory accesses. */
  | "order";

const CONCURRENT = "java.util.concurrent.";
const THREAD = "java.lang.Thread";
const CONTAINERS = [...COLLECTIONS, `${CONCURRENT}atomic.AtomicReference`, `${CONCURRENT}Exchanger`];

type Entry = [types: string[], names: RegExp, role: ThreadRole | undefined];
const concurrent = (...names: string[]): string[] => names.map((name) => CONCURRENT + name);

/** A method has the role of the first entry with its name and one of its class's supertypes. */
const ENTRIES: Entry[] = [
  [[THREAD, `${CONCURRENT}ForkJoinTask`], /^(start|fork)$/, "start"],
  [[THREAD, `${THREAD}$Builder`], /^(startVirtualThread|start)$/, "spawn"],
  [concurrent("CompletionStage", "StructuredTaskScope"), /^(\w+Async|fork)$/, "spawn"],
  [[`${THREAD}$Builder`, ...concurrent("ThreadFactory", "Executors")], /^(unstarted|newThread|callable)$/, "wrap"],
  [concurrent("ExecutorService", "ForkJoinTask"), /^invoke(All|Any)$/, "invoke"],
  [concurrent("ForkJoinPool"), /^invoke$/, "invoke"],
  [["java.util.Timer", ...concurrent("Executor", "CompletionService")], /^(execute|submit|schedule\w*)$/, "submit"],
  [concurrent("Executors", "ForkJoinPool"), /^(new\w+|commonPool)$/, "pool"],
  [[THREAD], /^(join|isAlive)$/, "join"],
  [concurrent("Future", "StructuredTaskScope"), /^(join|get|getNow|resultNow|isDone)$/, "join"],
  [concurrent("ExecutorService", "CompletionService"), /^(awaitTermination|isTerminated|close|take)$/, "join"],
  [concurrent("CountDownLatch", "CyclicBarrier", "Phaser", "Semaphore"), /await|^acquire/i, "join"],
  [concurrent("locks.Lock", "locks.StampedLock"), /^unlock/, "unlock"],
  [concurrent("locks.Lock", "locks.StampedLock"), /^(lock|(try)?(read|write)?Lock)(Interruptibly)?$/i, "lock"],
  [concurrent("locks.ReadWriteLock"), /^(read|write)Lock$/, "view"],
  [[THREAD], /^(onSpinWait|yield)$/, "spin"],
  [[THREAD, `${CONCURRENT}TimeUnit`], /^sleep$/, "sleep"],
  [["java.lang.Object"], /^wait$/, "block"],
  [concurrent("locks.LockSupport", "locks.Condition"), /^(park|await)/, "block"],
  [["java.util.Collection", "java.util.stream.BaseStream"], /^parallel(Stream)?$/, "parallel"],
  [CONTAINERS, /^((add|offer|put)(First|Last|IfAbsent)?|push|set|lazySet|transfer|exchange)$/, "put"],
  [CONTAINERS, /^((get|peek|poll|take|remove)(First|Last)?|pop|element|iterator|values)$/, "take"],
  [["java.util.Iterator"], /^next$/, "take"],
  [concurrent("TimeUnit", "ThreadLocalRandom"), /./, undefined],
  [[THREAD], /^(interrupt|interrupted|isInterrupted|getState)$/, "order"],
];

const CONSTRUCTORS = new Map<string, ThreadRole>([
  [THREAD, "wrap"],
  [`${CONCURRENT}FutureTask`, "wrap"],
  ...concurrent("ForkJoinPool", "ThreadPoolExecutor", "ScheduledThreadPoolExecutor").map(
    (name) => [name, "pool"] as const,
  ),
]);

const ORDERING = /^(java\.util\.concurrent\.|java\.lang\.invoke\.VarHandle$|(sun|jdk\.internal)\.misc\.Unsafe$)/;

/** `owner` declares the method. `supertypes` are those of the class that it is looked up in. */
export function threadRole(
  owner: string,
  name: string,
  supertypes: { has(name: string): boolean },
): ThreadRole | undefined {
  if (name === "<init>") return CONSTRUCTORS.get(owner);
  for (const [classes, names, role] of ENTRIES)
    if (classes.some((each) => each === owner || supertypes.has(each)) && names.test(name)) return role;
  return ORDERING.test(owner) ? "order" : undefined;
}

export function isThreadClass(classId: string): boolean {
  return plainName(classId) === THREAD;
}

export function givesCurrentThread({ classId, name }: { classId: string; name: string }): boolean {
  return name === "currentThread" && isThreadClass(classId);
}

/** Threads that are started in a row get numbers in a row. JMH numbers its threads from 0. */
export function givesThreadNumber({ classId, name }: { classId: string; name: string }): boolean {
  if (name === "getThreadIndex") return classId === "org.openjdk.jmh.infra.ThreadParams";
  return (name === "threadId" || name === "getId") && isThreadClass(classId);
}

/** Its own `run` only runs the task that it was made with. */
export function wrapsTask(classId: string): boolean {
  return CONSTRUCTORS.get(plainName(classId)) === "wrap";
}

/** These promise no order. A `Timer` has one thread, and so mostly has a type of someone's own, such as an event loop. */
export function isGeneralExecutor(classId: string): boolean {
  return classId.startsWith(CONCURRENT);
}

/** The methods that a thread or an executor calls on a task. */
export const TASK_BODIES = ["run", "call", "compute"];
/** Of the factories that give a `pool`. */
export const MAKES_ONE_THREAD = /^newSingle/;
/** Of a parallel stream's methods. */
export const RUNS_IN_ORDER = /^(sequential|forEachOrdered)$/;
