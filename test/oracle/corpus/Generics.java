import java.util.*;

/** Receivers whose type comes from type arguments, wildcards or inference. */
class Generics<N extends Generics.Node & Comparable<N>> {
  static class Node { int key; Node next; }
  static class Leaf extends Node { int depth; }
  static class Twig extends Node {}
  static class Cell<T> {
    T value;
    class View { T seen() { return value; } }
  }
  static class LeafCell extends Cell<Leaf> { int depth() { return value.depth; } }

  Map<String, Node> map;
  Map<Node, List<Leaf[]>> nested;
  List<? extends Leaf> leaves;
  Cell<Cell<Leaf>> cells;
  N bounded;

  static <T> T first(List<? extends T> items) { return items.get(0); }
  static <T> T either(T left, T right) { return left; }

  Node lookUp(String key) { return map.get(key).next; }
  int deep(Node key) { return nested.get(key).get(0)[0].depth; }
  int wildcard() { return leaves.iterator().next().depth; }
  int boundOfWildcard(Generics<?> other) { return other.bounded.key; }
  int raw(Generics other) { return other.bounded.key; }
  int typeVariable() { return bounded.next.key; }
  int genericField() { return cells.value.value.depth; }
  int outerArgument(Cell<Leaf>.View view) { return view.seen().depth; }
  int genericMethod() { return first(leaves).depth + Objects.requireNonNull(bounded).key; }
  int explicitArgument() { return Collections.<Leaf>emptyList().get(0).depth; }
  int diamond() { return new ArrayList<>(leaves).get(0).depth; }
  int classToken(Object any) { return Leaf.class.cast(any).depth; }
  int arrayCopy(Leaf[] array) { return array.clone()[0].depth + leaves.toArray(new Leaf[0])[0].key; }
  int commonSupertype(Leaf leaf, Twig twig) { return either(leaf, twig).key; }
  int conditional(boolean flag, Leaf leaf, Twig twig) { return (flag ? leaf : twig).key + (flag ? null : leaf).depth; }
  int switched(int kind, Leaf leaf, Twig twig) { return (switch (kind) { case 0 -> leaf; default -> twig; }).key; }

  int entries() {
    int sum = 0;
    for (var entry : map.entrySet()) sum += entry.getValue().key;
    return sum;
  }
}
