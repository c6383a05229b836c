package java.util.concurrent.atomic;

class AtomicBoolean {
  volatile int value;

  int get() { return value; }
  int getAcquire() { return value; }
  int getPlain() { return value; }
  void set(boolean given) { value = 1; }
  void lazySet(boolean given) { value = 1; }
  void setRelease(boolean given) { value = 1; }
  int anyOther() { int old = value; value = old; return old; }
}

class AtomicInteger {
  volatile int value;

  int get() { return value; }
  int getAcquire() { return value; }
  int getPlain() { return value; }
  int intValue() { return value; }
  int longValue() { return value; }
  void set(int given) { value = given; }
  void lazySet(int given) { value = given; }
  void setRelease(int given) { value = given; }
  int anyOther() { int old = value; value = old; return old; }
}

class AtomicLong {
  volatile long value;

  long get() { return value; }
  long getAcquire() { return value; }
  long getPlain() { return value; }
  long intValue() { return value; }
  long longValue() { return value; }
  void set(long given) { value = given; }
  void lazySet(long given) { value = given; }
  void setRelease(long given) { value = given; }
  long anyOther() { long old = value; value = old; return old; }
}

class AtomicReference {
  volatile Object value;

  Object get() { return value; }
  Object getAcquire() { return value; }
  Object getPlain() { return value; }
  void set(Object given) { value = given; }
  void lazySet(Object given) { value = given; }
  void setRelease(Object given) { value = given; }
  Object anyOther() { Object old = value; value = old; return old; }
}

class AtomicIntegerArray {
  int[] array;

  int length() { return array.length; }
  int get(int at) { return array[at]; }
  int getAcquire(int at) { return array[at]; }
  void set(int at, int given) { array[at] = given; }
  void lazySet(int at, int given) { array[at] = given; }
  int anyOther() { int[] items = array; int old = items[0]; items[0] = old; return old; }
}

class AtomicLongArray {
  long[] array;

  int length() { return array.length; }
  long get(int at) { return array[at]; }
  long getAcquire(int at) { return array[at]; }
  void set(int at, long given) { array[at] = given; }
  void lazySet(int at, long given) { array[at] = given; }
  long anyOther() { long[] items = array; long old = items[0]; items[0] = old; return old; }
}

class AtomicReferenceArray {
  Object[] array;

  int length() { return array.length; }
  Object get(int at) { return array[at]; }
  Object getAcquire(int at) { return array[at]; }
  void set(int at, Object given) { array[at] = given; }
  void lazySet(int at, Object given) { array[at] = given; }
  Object anyOther() { Object[] items = array; Object old = items[0]; items[0] = old; return old; }
}
