package fields;

class Unannotated {
  int constant = 7;
  Object link = null;

  Object read() {
    return constant > 0 ? link : null;
  }

  static class Outer {
    Object link = null;

    // The inherited field is private, so this is the outer one.
    class Inner extends Unannotated {
      Object outer() {
        return link;
      }
    }
  }
}
