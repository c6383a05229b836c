// A compact source file: its class is implicit, and it imports all of java.base.
import module java.desktop;

class Node { int weight; Node next; int scaled() { return weight * scale; } }

int scale = 2;
Map<String, Node> nodes = new HashMap<>();
Point origin = new Point();

void main() {
  origin.x = nodes.get("root").next.weight * scale;
}
