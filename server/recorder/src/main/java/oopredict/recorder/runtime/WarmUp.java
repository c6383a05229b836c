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
  private static final int ROUNDS = 100_000;
  private static final int OBSERVE_EVERY = 512;

  private WarmUp() {}

  public static void run() {
    Method method = new Method("", "", "()V", true, 0);
    method.kind = Method.Kind.ORDINARY;
    method.body = new Run(List.of(), null, new Receivers());
    method.counter = Counters.allocateWithMark(method);
    int run = Counters.allocateWithMark(method.body);
    // As in a real run, a thread's own rate takes over again after each observed probe.
    Bursts.mask = -1;
    for (int round = 0; round < ROUNDS; round++) round(method.counter, run, round % OBSERVE_EVERY == 0);
    Bursts.mask = 0;
    Probes.lane().mask = 0;
  }

  private static void round(int method, int run, boolean observed) {
    Scope scope = Probes.enter(method);
    if (observed) scope.mask = 0;
    Probes.run(scope, run);
    if (observed) scope.mask = 0;
    Probes.call(scope, scope, run);
    if (observed) scope.mask = 0;
    Probes.straight(method);
    Probes.exit(scope);
  }
}
