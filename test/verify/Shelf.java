/** A program whose every call is known, so that its figures can be worked out by hand. */
public class Shelf {
  static class Node {
    Node next;
    Object item;
    Object label;
    int size;

    Node(Node next) {
      this.next = next;
    }

    Object item() {
      return item;
    }
  }

  Node head;

  int count() {
    int count = 0;
    for (Node node = head; node != null; node = node.next) count++;
    return count;
  }

  Object first() {
    return head.item();
  }

  static Object describe(Node node, boolean brief) {
    return brief ? node.label : node.item;
  }

  public static void main(String[] args) {
    Shelf shelf = new Shelf();
    Node node = new Node(new Node(new Node(null)));
    shelf.head = node;
    for (int i = 0; i < 20; i++) {
      node.size = shelf.count();
      shelf.first();
      describe(node, i % 4 == 0);
    }
  }
}
