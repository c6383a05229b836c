package oopredict.recorder.model;

import java.lang.ref.WeakReference;

/** Which threads have used the fields of one object. Its stripe's lock guards it. */
final class ObjectUse extends WeakReference<Object> {
  private static final long NOBODY = 0;
  private static final long SEVERAL = -1;

  private static final class FieldUse {
    final Field field;
    final FieldUse next;
    long user;
    long lastWriter = NOBODY;
    long writtenAt;
    long usedAt;

    FieldUse(Field field, long user, FieldUse next) {
      this.field = field;
      this.user = user;
      this.next = next;
    }
  }

  final int hash;
  ObjectUse next;
  private FieldUse fields;
  private long user;
  private long clock;

  ObjectUse(Object target, int hash, long user, ObjectUse next) {
    super(target);
    this.hash = hash;
    this.user = user;
    this.next = next;
  }

  void add(Field field, boolean put, long thread) {
    FieldUse use = fields;
    while (use != null && use.field != field) use = use.next;
    if (use == null) use = fields = new FieldUse(field, thread, fields);
    if (use.user != thread) use.user = SEVERAL;
    if (user != thread) user = SEVERAL;
    if (user == SEVERAL) countCrossings(use, thread);
    use.usedAt = ++clock;
    if (put) {
      use.lastWriter = thread;
      use.writtenAt = clock;
    }
    if (use.user == SEVERAL && use.lastWriter != NOBODY) field.shared = true;
  }

  private void countCrossings(FieldUse used, long thread) {
    for (FieldUse other = fields; other != null; other = other.next) {
      if (other != used && other.lastWriter != thread && other.writtenAt > used.usedAt) {
        other.field.addCrossing(used.field);
      }
    }
  }
}
