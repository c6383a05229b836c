package oopredict.recorder.runtime;

import java.lang.invoke.VarHandle;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Reservoir;
import oopredict.recorder.model.Trace;
import oopredict.recorder.model.Trace.End;

/** A traced call while it runs. Only its own thread changes it, but a snapshot may read it at any time. */
final class Call extends Scope implements Reservoir.Sample {
  final Tracer tracer;
  final Method method;
  final boolean leaf;
  int slot = Reservoir.NO_SLOT;

  /** They are cut apart, so that a loop over an array does not hide the reference fields that come after it. */
  final CallSteps references = new CallSteps();

  final CallSteps memory = new CallSteps();

  Call below;
  boolean running;
  /** It may have thrown unseen, and then the steps logged since are its caller's. */
  boolean delegating;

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
    stepMask = references.ownCut && memory.ownCut ? threadStepMask : 0;
    burstMask = memory.ownCut ? threadBurstMask : 0;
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
    return references.trace(this, end, memory.trace(this, end, null));
  }
}
