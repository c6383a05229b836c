/** Compiled for Java 8, where the inner class reaches `secret` through an accessor. */
public class Traced {
  Object a, b, c;
  Traced next;
  int number;
  private Object secret;

  class Inner {
    Object peek() {
      return secret;
    }
  }

  static class Lazy {
    static final Object VALUE = new Traced().c;
  }

  static class Parent {
    Object inParent;

    Parent(boolean fail) {
      inParent = this;
      if (fail) throw new IllegalArgumentException();
    }
  }

  static class Child extends Parent {
    Object inChild;

    Child(Traced source, boolean fail) {
      super(source.a == null && fail);
      inChild = this;
    }
  }

  static class Loader extends ClassLoader {
    Object cache;

    @Override
    protected Class<?> findClass(String name) {
      cache = name;
      return Object.class;
    }
  }

  Object getB() {
    return b;
  }

  void outer() {
    a = getB();
    number++;
    c = a;
  }

  int depth() {
    return next == null ? 0 : 1 + next.depth();
  }

  void thrower() {
    b = null;
    throw new IllegalStateException();
  }

  void catcher() {
    try {
      thrower();
      a = null;
    } catch (IllegalStateException expected) {
      c = null;
    }
  }

  void initialises() {
    a = Lazy.VALUE;
  }

  void loads() throws Exception {
    new Loader().loadClass("Nowhere");
    a = null;
  }

  void constructs(boolean fail) {
    try {
      new Child(this, fail);
    } catch (IllegalArgumentException expected) {
      b = null;
    }
  }

  void spin() {
    for (int i = 0; i < 1000; i++) getB();
    a = null;
  }

  void longLoop() {
    for (int i = 0; i < 1000; i++) c = null;
  }

  void exits() {
    b = null;
    System.exit(0);
  }

  public static void main(String[] args) throws Exception {
    Traced it = new Traced();
    it.outer();
    it.next = new Traced();
    it.depth();
    it.catcher();
    it.initialises();
    it.loads();
    it.new Inner().peek();
    it.constructs(false);
    it.constructs(true);
    it.spin();
    it.longLoop();
    it.exits();
  }
}
