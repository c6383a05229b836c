import java.util.List;
import java.util.function.*;

/** Each overload returns another class, so the field that is read shows which one was chosen. */
class Overloads {
  static class A { int id; }
  static class B { int id; }
  static class C { int id; }
  static class NarrowA extends A { int id; }
  static class Parent { A make() { return null; } A inherited(Object any) { return null; } }
  static class Child extends Parent { NarrowA make() { return null; } B inherited(String text) { return null; } }

  A number(long value) { return null; }
  B number(Integer value) { return null; }
  C number(int... values) { return null; }
  A reference(Object any) { return null; }
  B reference(CharSequence text) { return null; }
  C reference(char[] letters) { return null; }
  A function(Runnable action) { return null; }
  B function(Supplier<Object> supplier) { return null; }
  C function(Consumer<A> consumer) { return null; }

  short small;
  Integer boxed;

  int wideningBeforeBoxing() { return number(small).id; }
  int exactBox() { return number(boxed).id; }
  int arithmeticUnboxes() { return number(boxed + 1).id; }
  int varargsLast() { return number(small, boxed).id; }
  int noArguments() { return number().id; }
  int mostSpecific() { return reference("text" + small).id; }
  int boxedToObject() { return reference(small).id; }
  int array() { return reference("".toCharArray()).id; }
  int voidLambda() { return function(() -> { small++; }).id; }
  int valueLambda() { return function(() -> boxed).id; }
  int lambdaArity() { return function(a -> a.id++).id; }
  int covariant(Child child) { return child.make().id; }
  int acrossClasses(Child child) { return child.inherited(1).id + child.inherited("").id; }
  int byIndex(List<A> list) { return list.remove(small).id; }
  int genericVarargs(B b) { return java.util.Arrays.asList(b, b).get(0).id + List.of(new A[1]).get(0).id; }
}
