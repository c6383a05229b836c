/** Records, their generated members, and patterns over sealed types. */
class Records {
  static class Node { int weight; Node next; }

  sealed interface Shape permits Dot, Pair, Box {}
  record Dot(int x, int y) implements Shape {
    Dot {
      if (x < 0) x = -x;
    }
    Dot(Node node) { this(node.weight, node.next.weight); }
    int sum() { return x + y(); }
  }
  record Pair(Shape left, Node node) implements Shape {
    Pair { node.weight++; }
    public Node node() { return node.next; }
  }
  record Box<T>(T item, int... sizes) implements Shape {}
  record Explicit(int low, int high) {
    Explicit(int low, int high) { this.high = high; this.low = low; }
  }

  Shape shape;
  boolean strict;
  int fallback;

  int accessorIsACall(Pair pair) { return pair.node().weight; }
  int deconstructed() { return shape instanceof Pair(Dot(var x, _), var node) ? x + node.weight : 0; }
  int genericComponent(Box<Node> box) { return box instanceof Box(var item, _) ? item.weight : 0; }

  int guards() {
    return switch (shape) {
      case null -> fallback;
      case Dot dot when strict -> dot.x;
      case Dot dot when dot.y > 0 -> 1;
      case Pair(_, Node node) -> node.next.weight;
      case Dot _, Box<?> _ -> 0;
    };
  }

  int localRecord(Node node) {
    record Visit(Node node, int depth) {}
    return new Visit(node, fallback).node.weight;
  }
}
