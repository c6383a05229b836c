package oopredict.recorder.runtime;

import java.util.List;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Receivers;
import oopredict.recorder.model.Run;

/**
 * Runs the probes before the program does, for two reasons. The JIT compiler judges a probe's branches by its first
 * calls, and those of a program are nearly all observed: it would lay out every method for the slow path. And a class
 * that is first needed at the bottom of a full stack fails to initialise, for good.
 */
public final class WarmUp {
  private static final int ROUNDS = 50_000;
  private static final int OBSERVE_EVERY = 512;

  private final Method method = new Method("", "", "()V", true, 0);
  private final int run;

  private WarmUp() {
    method.kind = Method.Kind.ORDINARY;
    method.firstRun = new Run(List.of(), null, new Receivers());
    method.counter = Counters.allocateWithMark(method);
    run = Counters.allocateWithMark(method.firstRun);
  }

  public static void run() {
    WarmUp warmUp = new WarmUp();
    Lane lane = (Lane) Probes.lane();
    Bursts.mask = -1;
    for (int round = 0; round < ROUNDS; round++) warmUp.round(lane, round % OBSERVE_EVERY == 0);
    Bursts.mask = 0;
    lane.refresh();
  }

  private void round(Lane lane, boolean observed) {
    Scope scope = Probes.enter(method.counter);
    // Each observed probe puts the masks right again.
    if (observed) scope.stepMask = 0;
    Probes.steps(scope, run);
    if (observed) scope.burstMask = 0;
    Probes.primitives(scope, run);
    if (observed) scope.stepMask = 0;
    Probes.stepsAndCall(this, scope, run);
    Probes.call(this, scope, run);
    if (observed) lane.stepMask = 0;
    Probes.exit(Probes.enterWithSteps(method.counter));
    if (observed) lane.burstMask = 0;
    Probes.exit(Probes.enterWithPrimitives(method.counter));
    Probes.exit(scope);
  }
}
