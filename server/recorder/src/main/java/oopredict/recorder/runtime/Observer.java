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
    if (isDue(lane, method)) {
      call.slot = method.traces.offer(call, lane.stripe);
      moveMark(lane, method);
    }
    tracer.enter(call);
    return call;
  }

  @DontInline
  static void straight(Scope scope, int counter) {
    Lane lane = (Lane) scope;
    Method method = (Method) Counters.site(counter);
    Run.Resolved body = method.body.resolved();
    if (isDue(lane, method)) {
      method.traces.offer(new Trace(body.steps, Trace.End.RETURN, body.steps, Trace.End.RETURN), lane.stripe);
      moveMark(lane, method);
    }
    Tracer.of(lane).observe(null, body, (int) Counters.get(lane.counters, counter));
  }

  @DontInline
  static void run(Scope scope, int counter, Class<?> receiver) {
    Run run = (Run) Counters.site(counter);
    long runs = Counters.get(scope.counters, counter);
    if (receiver != null) {
      // It stands for all the calls since the last one seen, so stretches that are watched closely weigh no more.
      long calls = Counters.strides(runs - Counters.get(scope.counters, counter + 1));
      Counters.set(scope.counters, counter + 1, runs);
      if (calls > 0) run.receivers.add(receiver, calls);
    }
    Call call = scope.traced ? (Call) scope : null;
    Tracer tracer = call != null ? call.tracer : Tracer.of((Lane) scope);
    tracer.observe(call, run.resolved(), (int) runs);
  }

  @DontInline
  static void write(Object target, int access) {
    if (target == null) return;
    Writers writers = ((Event.Access) Counters.site(access)).field().writers;
    if (!writers.areSeveral()) writers.add(target, Probes.threadId());
  }

  @DontInline
  static void delegated(Scope scope) {
    ((Call) scope).delegating = false;
  }

  @DontInline
  static void exit(Scope scope, boolean thrown) {
    Call call = (Call) scope;
    call.tracer.exit(call, thrown ? Trace.End.THROW : Trace.End.RETURN);
  }

  private static boolean isDue(Lane lane, Method method) {
    return Counters.get(lane.counters, method.counter) - Counters.get(lane.counters, method.counter + 1) >= 0;
  }

  private static void moveMark(Lane lane, Method method) {
    long gap = Math.min(method.traces.nextGap(lane.stripe), LONGEST_GAP);
    long calls = Counters.get(lane.counters, method.counter);
    Counters.set(lane.counters, method.counter + 1, calls + gap * Counters.STRIDE);
  }
}
