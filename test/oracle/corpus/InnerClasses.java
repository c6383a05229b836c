/** Hops through outer instances, and the constructors that store them. */
class InnerClasses {
  int top;
  void touch() {}
  static void untouched() {}

  class Middle {
    int middle = top;
    Middle() {}
    Middle(int value) { this(); middle = value; }

    class Deep {
      int twoLevels() { return top + middle; }
      void write() { top += middle; }
      void outerMethod() { touch(); }
      void staticMethod() { untouched(); }
      int qualifiedThis() { return InnerClasses.this.top; }
      Object sibling() { return new Middle(middle); }
    }
  }

  class NeverUsesOuter { int own = 1; }
  class SerializableKeepsOuter implements java.io.Serializable {}
  class Extending extends Middle { int read() { return middle + top; } }

  static class Detached extends Middle {
    Detached(Detached other) { other.owner.super(); }
    InnerClasses owner;
    int qualifiedNew() { return owner.new Middle().middle; }
  }
}
