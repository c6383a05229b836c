package oopredict.recorder.objects;

import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/** What the object probes keep for a thread. A {@code ThreadLocal} would set off probes of its own. */
final class ThreadState {
  static final int NUMBER_BITS = 12;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
  private static final ThreadState[] ALL = new ThreadState[1 << NUMBER_BITS];
  private static final Callers[] NO_CALLS = {Callers.NONE};
  /** Calls that end in an exception stay on the stack until one around them returns, which may be never. */
  private static final int DEEPEST = 1 << 14;

  final int number;
  /** Above 0, what it does is not the program's work. */
  int muted;
  /** Instructions since its last access. */
  int computed;

  private final long id;
  private int window;
  private Callers[] stack = NO_CALLS;
  private int depth;

  private ThreadState(long id) {
    this.id = id;
    this.number = (int) id & (ALL.length - 1);
  }

  static ThreadState current() {
    long id = UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
    ThreadState state = ALL[(int) id & (ALL.length - 1)];
    if (state != null && state.id == id) return state;
    state = new ThreadState(id);
    return ALL[state.number] = state;
  }

  /** Nothing if it is muted. */
  static ThreadState logging(int window) {
    ThreadState state = current();
    if (state.muted > 0) return null;
    if (state.window != window || state.depth == DEEPEST) state.readStack(window);
    return state;
  }

  /** The calls that began before the window did. */
  private void readStack(int window) {
    muted++;
    try {
      depth = 0;
      StackTraceElement[] frames = new Throwable().getStackTrace();
      for (int at = frames.length - 1; at >= 0; at--) {
        StackTraceElement frame = frames[at];
        if (frame.getClassName().startsWith("oopredict.recorder.")) break;
        Site call = Site.callAt(frame.getClassName(), frame.getMethodName(), Math.max(0, frame.getLineNumber()));
        if (call != null) enter(call);
      }
      this.window = window;
    } finally {
      muted--;
    }
  }

  Callers callers() {
    return stack[depth];
  }

  void enter(Site call) {
    if (depth + 1 == stack.length) grow();
    Callers inner = stack[depth].with(call);
    stack[++depth] = inner;
  }

  private void grow() {
    muted++;
    try {
      stack = Arrays.copyOf(stack, 8 * stack.length);
    } finally {
      muted--;
    }
  }

  void leave(Site call) {
    for (int at = depth; at > 0; at--) {
      if (stack[at].site != call) continue;
      depth = at - 1;
      return;
    }
    // Its call was too deep for a stack trace, or came when there was no id left for it.
    if (depth > 0) depth--;
  }
}
