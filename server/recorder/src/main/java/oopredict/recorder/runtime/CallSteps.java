package oopredict.recorder.runtime;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import oopredict.recorder.model.Trace;
import oopredict.recorder.model.Trace.End;
import oopredict.recorder.model.TraceBudget;

/** One trace of a running call: its own steps, and where in its thread's log those with its callees' start. */
final class CallSteps {
  /** Absent for a leaf, and until the call is on the stack. */
  StepLog log;

  CallSteps above;
  int firstStep;
  int firstProbe;
  /** Set once it has stopped collecting its callees' steps. */
  volatile int[] cutSteps;

  boolean ownCut;
  private int[] own = Trace.NO_STEPS;
  private int ownLength;
  private int ownProbes;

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
    ownCut = fitting < steps.length || ++ownProbes > StepLog.MOST_PROBES;
  }

  Trace trace(Call call, End end, Trace memory) {
    int length = ownLength;
    StepLog shared = log;
    VarHandle.acquireFence();
    int[] ownSteps = length == 0 ? Trace.NO_STEPS : Arrays.copyOf(own, length);
    End ownEnd = ownCut ? End.CUT : end;
    if (call.leaf) return new Trace(ownSteps, ownEnd, ownSteps, ownEnd, memory);
    if (call.delegating || shared == null) return new Trace(Trace.NO_STEPS, End.CUT, ownSteps, ownEnd, memory);
    int[] steps = cutSteps == null ? shared.stepsSince(firstStep) : null;
    VarHandle.acquireFence();
    int[] cut = cutSteps;
    return new Trace(cut == null ? steps : cut, cut == null ? end : End.CUT, ownSteps, ownEnd, memory);
  }
}
