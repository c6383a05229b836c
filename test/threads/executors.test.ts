/** `Executor` promises no order among its tasks. Only one that is known to have a single thread gives any. */
import { expect, it } from "vitest";
import { changed } from "../advice/support";
import { flagged } from "./cases";

const TASKS = "pool.execute(this::send); pool.execute(this::receive);";
const SERVICE = `import java.util.concurrent.*;
class Service {
  int data;
  boolean ready;
  private void send() { data = 42; ready = true; }
  private int receive() { return ready ? data : -1; }
  void open() { ${TASKS} }
  MEMBERS
}`;
const service = (members: string, tasks = TASKS) => changed(SERVICE, "MEMBERS", members, TASKS, tasks);
const HANDED_IN = "final ExecutorService pool; Service(ExecutorService pool) { this.pool = pool; }";

it.for([
  ["a constructor", service(HANDED_IN)],
  ["a setter", service("Executor pool; void use(Executor given) { pool = given; }")],
  ["a framework", service("Executor pool;")],
  ["a parameter", changed(service(""), "open()", "open(Executor pool)")],
  [
    "a future's argument",
    service(
      HANDED_IN,
      "CompletableFuture.runAsync(this::send, pool); CompletableFuture.runAsync(this::receive, pool);",
    ),
  ],
  [
    "a constructor, where only a later task is waited for",
    service(
      HANDED_IN,
      "pool.execute(this::send); try { pool.submit(() -> 1).get(); } catch (Exception e) {} receive();",
    ),
  ],
])("tasks race on an executor from %s", ([, source]) => expect(flagged(source)).toEqual(["ready"]));

it.for([
  "final Executor pool = Executors.newSingleThreadExecutor();",
  "static final Executor pool = Executors.newSingleThreadScheduledExecutor();",
  "final Executor pool = new ScheduledThreadPoolExecutor(1);",
  "final Executor pool = Executors.unconfigurableExecutorService(Executors.newFixedThreadPool(1));",
  "Executor pool; void prepare() { pool = Executors.newSingleThreadExecutor(); }",
  "final Executor pool; Service() { this(Executors.newSingleThreadExecutor()); } private Service(Executor given) { pool = given; }",
  "interface EventLoop extends Executor {} EventLoop pool;",
])("tasks take turns on %s", (members) => expect(flagged(service(members))).toEqual([]));

it("a task that is waited for is over, on any executor", () => {
  const tasks = "try { pool.submit(this::send).get(); } catch (Exception e) {} pool.execute(this::receive);";
  expect(flagged(service(HANDED_IN, tasks))).toEqual([]);
});

it("one task that a loop submits races with itself, unless there is one thread", () => {
  const tasks = "for (int i = 0; i < 4; i++) pool.execute(() -> { if (receive() < 0) send(); });";
  expect(flagged(service(HANDED_IN, tasks))).toEqual(["ready"]);
  expect(flagged(service("final Executor pool = Executors.newSingleThreadExecutor();", tasks))).toEqual([]);
});
