package oopredict.recorder.runtime;

import java.lang.ref.WeakReference;
import jdk.internal.vm.annotation.DontInline;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Run;
import oopredict.recorder.model.Trace;

/** What one thread is tracing and sampling. It holds the thread's lane for as long as it needs every probe. */
final class Tracer {
  private static final ThreadLocal<Tracer> CURRENT = new ThreadLocal<>();
  private static long firstThread;

  final Lane lane;
  private final long threadId = Probes.threadId();
  private final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());
  private final Bursts bursts = new Bursts();
  private CallStack calls = new CallStack(null);
  private boolean tracing;
  /** Whether it needs every access: for a burst, or for a trace of all memory. */
  private boolean bursting;

  private Tracer(Lane lane) {
    this.lane = lane;
  }

  static Tracer of(Lane lane) {
    Tracer last = lane.tracer;
    return last != null && last.threadId == Probes.threadId() ? last : lookUp(lane);
  }

  @DontInline
  private static Tracer lookUp(Lane lane) {
    Tracer tracer = CURRENT.get();
    if (tracer == null) {
      tracer = new Tracer(lane);
      CURRENT.set(tracer);
      if (!Probes.threaded) noteThread(tracer.threadId);
    }
    lane.tracer = tracer;
    return tracer;
  }

  private static synchronized void noteThread(long id) {
    if (firstThread == 0) firstThread = id;
    else if (firstThread != id) Probes.threaded = true;
  }

  boolean hasEnded() {
    Thread owner = thread.get();
    return owner == null || !owner.isAlive();
  }

  /** A leaf's steps are all its own, so it needs no place on the stack. */
  void enter(Call call) {
    if (call.leaf) {
      updateMasks(call);
      return;
    }
    // They will be out of date when the call below goes on, so have that call's next probe observed.
    if (calls.top != null) calls.top.stepMask = calls.top.burstMask = 0;
    if (call.method.kind == Method.Kind.LOADING) calls = new CallStack(calls);
    calls.push(call);
    updateMasks(null);
  }

  /** {@code call} is absent for a probe of an untraced call. */
  @DontInline
  void observe(Call call, Run run, int dice) {
    if (!run.isResolved()) run.resolve();
    if (call != null) {
      if (call != calls.top && !call.leaf) unwindTo(call);
      if (run.hasSteps) call.references.addOwn(run.ownSteps);
      call.memory.addOwn(run.ownMemorySteps);
    }
    if (run.hasSteps) calls.references.add(run.steps);
    calls.memory.add(run.memorySteps);
    bursts.observe(run, dice);
    updateMasks(call);
  }

  void exit(Call call, Trace.End end) {
    if (call.leaf) {
      call.finish(end);
    } else if (call.running) {
      if (call != calls.top) unwindTo(call);
      pop(end);
      updateMasks(null);
    }
  }

  /** The calls above it threw where no probe could tell: in {@code super(…)}, or with the stack full. */
  @DontInline
  private void unwindTo(Call call) {
    while (call.running && calls.top != call) {
      if (calls.top != null) calls.top.delegating = true;
      pop(Trace.End.THROW);
    }
  }

  @DontInline
  private void pop(Trace.End end) {
    if (calls.top != null) calls.pop(end);
    if (calls.top == null && calls.outer != null) calls = calls.outer;
  }

  private void updateMasks(Call running) {
    if (tracing != calls.references.isCollecting()) {
      lane.setTracing(this, !tracing);
      tracing = !tracing;
    }
    if (bursting != (bursts.isActive() || calls.memory.isCollecting())) {
      lane.setBursting(this, !bursting);
      bursting = !bursting;
    }
    int burstMask = bursting ? 0 : Bursts.mask;
    int stepMask = tracing ? 0 : burstMask;
    if (lane.burstMask != burstMask || lane.stepMask != stepMask) lane.refresh();
    if (calls.top != null) calls.top.setMasks(stepMask, burstMask);
    if (running != null) running.setMasks(stepMask, burstMask);
  }
}
