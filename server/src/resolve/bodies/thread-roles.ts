/** What the JDK's documentation says that its methods do with threads. */
import type { ThreadRole } from "../resolved";
import type { ClassSymbol, MethodSymbol } from "../types/class-symbol";

const CONCURRENT = "java.util.concurrent.";
const THREAD = "java.lang.Thread";
const CONTAINERS = [
  "java.util.Collection",
  "java.util.Map",
  `${CONCURRENT}atomic.AtomicReference`,
  `${CONCURRENT}Exchanger`,
];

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

/** `from` is the class that the method is looked up in. */
export function threadRole({ owner, declaration: { name } }: MethodSymbol, from: ClassSymbol): ThreadRole | undefined {
  if (name === "<init>") return CONSTRUCTORS.get(owner.name);
  const { types } = from.ancestry;
  for (const [classes, names, role] of ENTRIES)
    if (classes.some((each) => each === owner.name || types.has(each)) && names.test(name)) return role;
  return ORDERING.test(owner.name) ? "order" : undefined;
}
