package oopredict.recorder.runtime;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Reservoir;
import oopredict.recorder.model.Trace;
import oopredict.recorder.model.Trace.End;
import oopredict.recorder.model.TraceBudget;

/** A traced call while it runs. Only its own thread changes it, but a snapshot may read it at any time. */
final class Call extends Scope implements Reservoir.Sample {
  final Tracer tracer;
  final Method method;
  final boolean leaf;
  int slot = Reservoir.NO_SLOT;

  CallStack stack;
  Call below;
  Call above;
  boolean running;
  int firstStep;
  int firstProbe;
  /** Set once it has stopped collecting its callees' steps. */
  volatile int[] cutSteps;
  /** It may have thrown unseen, and then the steps logged since are its caller's. */
  boolean delegating;

  private int[] own = Trace.NO_STEPS;
  private int ownLength;
  private int ownProbes;
  private boolean ownCut;
  private Trace finished;

  Call(Tracer tracer, Method method) {
    super(tracer.lane.counters, true);
    this.tracer = tracer;
    this.method = method;
    this.leaf = method.kind == Method.Kind.LEAF;
    this.delegating = method.kind == Method.Kind.DELEGATING;
  }

  /** Takes up its thread's masks, and still asks for its own steps. */
  void setMasks(int threadStepMask, int threadBurstMask) {
    stepMask = ownCut ? threadStepMask : 0;
    burstMask = threadBurstMask;
  }

  void addOwn(int[] steps) {
    if (ownCut) return;
    int fitting = Math.min(steps.length, TraceBudget.length() - ownLength);
    if (fitting > 0) {
      if (ownLength + fitting > own.length) {
        int[] grown = Arrays.copyOf(own, 2 * (ownLength + fitting) + 4);
        VarHandle.releaseFence();
        own = grown;
      }
      for (int i = 0; i < fitting; i++) own[ownLength + i] = steps[i];
      VarHandle.releaseFence();
      ownLength += fitting;
    }
    ownCut = fitting < steps.length || ++ownProbes > CallStack.MOST_PROBES;
  }

  void finish(End end) {
    if (slot == Reservoir.NO_SLOT) return;
    finished = trace(end);
    VarHandle.releaseFence();
    method.traces.finish(slot, this, finished);
  }

  @Override
  public Trace soFar() {
    Trace running = trace(End.CUT);
    // Had it finished meanwhile, the log would have moved on to its caller's steps.
    VarHandle.acquireFence();
    return finished != null ? finished : running;
  }

  private Trace trace(End end) {
    int length = ownLength;
    CallStack log = stack;
    VarHandle.acquireFence();
    int[] ownSteps = length == 0 ? Trace.NO_STEPS : Arrays.copyOf(own, length);
    End ownEnd = ownCut ? End.CUT : end;
    if (leaf) return new Trace(ownSteps, ownEnd, ownSteps, ownEnd);
    if (delegating || log == null) return new Trace(Trace.NO_STEPS, End.CUT, ownSteps, ownEnd);
    int[] steps = cutSteps == null ? log.stepsSince(firstStep) : null;
    VarHandle.acquireFence();
    int[] cut = cutSteps;
    return cut == null ? new Trace(steps, end, ownSteps, ownEnd) : new Trace(cut, End.CUT, ownSteps, ownEnd);
  }
}
