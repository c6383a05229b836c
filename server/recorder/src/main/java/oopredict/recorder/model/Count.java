package oopredict.recorder.model;

/** How often something ran: a counter, perhaps less another. */
public final class Count {
  public static final int NONE = -1;

  public final int counter;
  public final int less;

  private Count(int counter, int less) {
    this.counter = counter;
    this.less = less;
  }

  public static Count of(int counter) {
    return new Count(counter, NONE);
  }

  public static Count difference(int counter, int less) {
    return new Count(counter, less);
  }
}
