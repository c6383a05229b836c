package shop;

import java.util.Random;

/** Products by price, in a binary search tree. */
public class PriceIndex {
    static final class Node {
        final long price;
        Product product;
        Node left;
        Node right;
        Node parent;

        Node(long price, Product product, Node parent) {
            this.price = price;
            this.product = product;
            this.parent = parent;
        }
    }

    private Node root;
    private Node cheapest;
    private int size;
    private int changes;
    private Product lastSeen;
    private int lookups;

    /** The city that the product at a price ships from. */
    public String originAt(long price) {
        Node node = find(price);
        if (node == null) return null;
        lookups++;
        lastSeen = node.product;
        return lastSeen.getSupplier().getCity();
    }

    private Node find(long price) {
        Node node = root;
        // oopredict: trips 10
        while (node != null && node.price != price) {
            node = price < node.price ? node.left : node.right;
        }
        return node;
    }

    /** Where a customer ends up who clicks around at random. */
    Product browse(Random clicks) {
        Node node = root;
        // oopredict: trips 20
        for (int left = clicks.nextInt(40); left > 0; left--) {
            Node next = switch (clicks.nextInt(5)) {
                case 0 -> node.left;
                case 1 -> node.right;
                case 2 -> node.parent;
                case 3 -> cheapest;
                default -> root;
            };
            if (next != null) node = next;
        }
        return node.product;
    }

    public void add(Product product) {
        Node parent = null;
        for (Node node = root; node != null; ) {
            parent = node;
            node = product.price < node.price ? node.left : node.right;
        }
        Node added = new Node(product.price, product, parent);
        // oopredict: unlikely
        if (parent == null) root = added;
        else if (added.price < parent.price) parent.left = added;
        else parent.right = added;
        if (cheapest == null || added.price < cheapest.price) cheapest = added;
        size++;
        changes++;
    }

    public int size() {
        return size;
    }
}
