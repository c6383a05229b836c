/** Small enough to work out by hand. The tests name its lines. */
public class Counted {
  static class Base {
    Node head;
  }

  static class Node {
    Node next;
    String label;
    long weight;
  }

  interface Shape {
    int sides(long scale, String unit);
  }

  static class Square implements Shape {
    public int sides(long scale, String unit) {
      return 4;
    }
  }

  static class Chain extends Base {
    void push(long weight) {
      Node node = new Node();
      node.weight = weight;
      node.next = head;
      head = node;
    }

    int heavy() {
      int found = 0;
      for (Node node = head; node != null; node = node.next) {
        if (node.weight > 1 && node.label == null) found++;
      }
      return found;
    }
  }

  static class Listed extends java.util.AbstractList<String> {
    public String get(int index) {
      return "changed " + modCount;
    }

    public int size() {
      return 1;
    }
  }

  static Object classify(int value) {
    switch (value) {
      case 0:
      case 1:
        value++;
      case 2:
        return new StringBuilder(value > 1 ? "big" : "small");
      default:
        return null;
    }
  }

  static void fail(int value) {
    if (value > -300) throw new IllegalStateException();
  }

  static int afterFailure(int value) {
    fail(value);
    return Math.abs(value);
  }

  static void never(Node[][] nodes, int unused) {
    nodes[0][0].label = "never";
  }

  public static void main(String[] args) {
    Chain chain = new Chain();
    for (int weight = 1; weight <= 3; weight++) chain.push(weight);
    System.out.println(chain.heavy() + chain.heavy());
    for (int value : new int[] {0, 1, 1, 2, 7, 8}) System.out.println(classify(value));
    Shape line = (scale, unit) -> 1;
    for (Shape shape : new Shape[] {new Square(), line, new Square()}) System.out.println(shape.sides(2L, "m"));
    for (int value : new int[] {1, 2, -400}) {
      try {
        afterFailure(value);
      } catch (IllegalStateException expected) {
        System.out.println("caught");
      }
    }
    for (String text : new Listed()) System.out.println(text);
  }
}
