import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Lambda parameters and results typed through the JDK's generic methods. */
class Streams {
  static class Node {
    String key;
    int weight;
    Node left;
    Label label;
    List<Label> labels;
    Label label() { return label; }
  }
  static class Label {
    int size;
    Label(Node node) {}
  }

  List<Node> nodes;
  Map<String, Node> byKey;

  int mapped() { return nodes.stream().map(n -> n.left).filter(n -> n.weight > 0).findFirst().get().label.size; }
  int newType() { return nodes.stream().map(n -> n.label).mapToInt(l -> l.size).sum(); }
  int blockBody() { return nodes.stream().map(n -> { var l = n.label; return l; }).toList().get(0).size; }
  int flattened() { return nodes.stream().flatMap(n -> n.labels.stream()).findAny().orElseThrow().size; }
  int viaReference() { return nodes.stream().map(Node::label).iterator().next().size; }
  int viaConstructor() { return nodes.stream().map(Label::new).toArray(Label[]::new)[0].size; }
  int optional(Node node) { return Optional.ofNullable(node).map(n -> n.label).orElse(null).size; }
  int iterated(Node node) { return Stream.iterate(node, n -> n.left).reduce((a, b) -> a.left).get().weight; }
  int future(Node node) { return CompletableFuture.supplyAsync(() -> node.left).thenApply(n -> n.label).join().size; }

  void sorted() { nodes.sort(Comparator.comparing(e -> e.key)); }
  Comparator<Node> fromReturnType() { return Comparator.comparingInt(e -> e.weight); }
  Comparator<Node> chained() { return Comparator.comparing((Node e) -> e.key).thenComparing(e -> e.weight); }
  Object diamondTarget() { Queue<Node> queue = new PriorityQueue<>((a, b) -> a.weight - b.weight); return queue; }

  int listed() { return nodes.stream().collect(toList()).get(0).weight; }
  int keyed() { return nodes.stream().collect(toMap(n -> n.key, n -> n.label)).get("").size; }
  int grouped() { return nodes.stream().collect(groupingBy(n -> n.key, mapping(n -> n.label, toList()))).get("").get(0).size; }

  void eachEntry() { byKey.forEach((key, node) -> node.key = key); }
  int computed() { return byKey.computeIfAbsent("", key -> nodes.get(0).left).weight; }
}
