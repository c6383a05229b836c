package oopredict.recorder.runtime;

import oopredict.recorder.model.Trace;

/** A thread's traced calls that are running. */
final class CallStack {
  /** The stack that class loading interrupted. */
  final CallStack outer;

  final StepLog references = new StepLog();
  final StepLog memory = new StepLog();
  Call top;

  CallStack(CallStack outer) {
    this.outer = outer;
  }

  void push(Call call) {
    call.below = top;
    references.push(call.references, top == null ? null : top.references);
    memory.push(call.memory, top == null ? null : top.memory);
    top = call;
    call.running = true;
  }

  void pop(Trace.End end) {
    Call call = top;
    top = call.below;
    call.running = false;
    references.pop(call.references, top == null ? null : top.references);
    memory.pop(call.memory, top == null ? null : top.memory);
    call.finish(end);
  }
}
