package oopredict.recorder.runtime;

import jdk.internal.vm.annotation.DontInline;
import oopredict.recorder.model.Event;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Reservoir;
import oopredict.recorder.model.Run;
import oopredict.recorder.model.Trace;
import oopredict.recorder.model.Writers;

/** The probes' slow paths. */
final class Observer {
  /** Keeps a mark within half the counter's range of the counter. */
  private static final long LONGEST_GAP = Long.MAX_VALUE / Counters.STRIDE / 2;

  private static final int SAMPLED_IN_FULL = 64;
  private static final int WIDEST_SITE_GAP = 1 << 13;

  private Observer() {}

  @DontInline
  static Scope enter(Scope scope, int counter) {
    Lane lane = (Lane) scope;
    Method method = (Method) Counters.site(counter);
    Tracer tracer = Tracer.of(lane);
    Call call = new Call(tracer, method);
    call.slot = method.traces.offer(call, lane.stripe);
    moveMark(lane, method);
    if (call.slot == Reservoir.NO_SLOT) return lane;
    tracer.enter(call);
    return call;
  }

  /** Class loading has to be set apart from the calls around it, whether or not it is sampled. */
  @DontInline
  static Scope enterLoading(Scope scope, int counter) {
    Lane lane = (Lane) scope;
    Method method = (Method) Counters.site(counter);
    Tracer tracer = Tracer.of(lane);
    Call call = new Call(tracer, method);
    Probes.count(lane, counter);
    if (isDue(lane, counter)) {
      call.slot = method.traces.offer(call, lane.stripe);
      moveMark(lane, method);
    }
    tracer.enter(call);
    return call;
  }

  @DontInline
  static Scope enterAndRun(Scope lane, int counter) {
    Method method = (Method) Counters.site(counter);
    boolean straight = method.kind == Method.Kind.STRAIGHT;
    Scope scope = !straight && isDue(lane, counter) ? enter(lane, counter) : lane;
    observe(scope, method.firstRun, counter);
    if (straight && isDue(lane, counter)) sampleStraight((Lane) lane, method);
    return scope;
  }

  @DontInline
  private static void sampleStraight(Lane lane, Method method) {
    Run run = method.firstRun;
    method.traces.offer(Trace.returning(run.steps, Trace.returning(run.memorySteps, null)), lane.stripe);
    moveMark(lane, method);
  }

  @DontInline
  static void run(Scope scope, int counter) {
    observe(scope, (Run) Counters.site(counter), counter);
  }

  private static void observe(Scope scope, Run run, int counter) {
    Call call = scope.traced ? (Call) scope : null;
    Tracer tracer = call != null ? call.tracer : Tracer.of((Lane) scope);
    tracer.observe(call, run, (int) Counters.get(scope.counters, counter));
  }

  @DontInline
  static void runAndCall(Scope scope, int counter, Class<?> receiver) {
    if (receiver != null && isDue(scope, counter)) call(scope, counter, receiver);
    if (((int) Counters.get(scope.counters, counter) & scope.stepMask) == 0) run(scope, counter);
  }

  /** The receiver stands for all the calls up to the next sample. */
  @DontInline
  static void call(Scope scope, int counter, Class<?> receiver) {
    ((Run) Counters.site(counter)).receivers.add(receiver, backOff(scope, counter));
  }

  @DontInline
  static void write(Scope scope, int counter, Object target) {
    backOff(scope, counter);
    Writers writers = ((Event.Access) Counters.site(counter)).field().writers;
    if (target != null && !writers.areSeveral()) writers.add(target, Probes.threadId());
  }

  @DontInline
  static void delegated(Scope scope) {
    ((Call) scope).delegating = false;
  }

  @DontInline
  static void returned(Scope scope) {
    ((Call) scope).tracer.exit((Call) scope, Trace.End.RETURN);
  }

  static void threw(Scope scope) {
    ((Call) scope).tracer.exit((Call) scope, Trace.End.THROW);
  }

  /** Samples a site's first runs in full, then at random gaps that grow with its count. Returns the next gap. */
  private static long backOff(Scope scope, int counter) {
    long value = Counters.get(scope.counters, counter);
    long runs = Counters.runs(counter, value);
    long widest = Math.min(runs / SAMPLED_IN_FULL * 2, WIDEST_SITE_GAP);
    long gap = 1 + (widest * (Counters.scramble(value) >>> Integer.SIZE) >>> Integer.SIZE);
    Counters.set(scope.counters, counter + 1, value + gap * Counters.STRIDE);
    return gap;
  }

  private static boolean isDue(Scope scope, int counter) {
    return Counters.get(scope.counters, counter) - Counters.get(scope.counters, counter + 1) >= 0;
  }

  private static void moveMark(Lane lane, Method method) {
    long gap = Math.min(method.traces.nextGap(lane.stripe), LONGEST_GAP);
    long calls = Counters.get(lane.counters, method.counter);
    Counters.set(lane.counters, method.counter + 1, calls + gap * Counters.STRIDE);
  }
}
