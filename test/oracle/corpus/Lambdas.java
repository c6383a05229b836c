import java.io.Serializable;
import java.util.function.*;

/** A lambda body is a method of its own; a method reference reads its receiver at once. */
class Lambdas {
  int a, b;
  Lambdas next;
  class Inner { int read() { return a; } }

  int size() { return a; }
  static int sum(int... values) { return values.length; }
  void both(IntSupplier first, IntSupplier second) {}

  IntSupplier body() { b++; return () -> next.a; }
  void twoOnALine() { both(() -> a, () -> b); }
  Supplier<IntSupplier> nested() { return () -> { b++; return () -> a; }; }
  Function<Lambdas, ToIntFunction<Lambdas>> curried() { return left -> right -> left.a + right.b; }
  Object serializable() { return (IntSupplier & Serializable) () -> a; }
  IntSupplier inConditional() { return a > 0 ? () -> a : () -> b; }

  IntSupplier bound() { return next.next::size; }
  ToIntFunction<Lambdas> unbound() { return Lambdas::size; }
  Supplier<Inner> innerConstructor() { return Inner::new; }
  IntBinaryOperator varargsReference() { return Lambdas::sum; }

  Object insideAnonymous(int captured) {
    return new Object() {
      IntSupplier get() { return () -> captured + a; }
    };
  }

  Supplier<Object> aroundAnonymous(int captured) {
    return () -> new Object() {
      int get() { return captured + b; }
    };
  }
}
