package oopredict.recorder.output;

/** The recorder's own threads. */
public final class HiddenThreads {
  private HiddenThreads() {}

  /** Named, and outside the program's thread group, so that its own threads are numbered and counted as before. */
  public static Thread create(Runnable task, String name) {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) group = group.getParent();
    return new Thread(group, task, name);
  }
}
