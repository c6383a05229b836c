package shop;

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

    /** The city that the product at a price ships from. */
    public String originAt(long price) {
        Node node = root;
        while (node != null) {
            Product product = node.product;
            if (price == product.price) return product.supplier.city;
            node = price < product.price ? node.left : node.right;
        }
        return null;
    }

    public void add(Product product) {
        Node parent = null;
        for (Node node = root; node != null; node = product.price < node.price ? node.left : node.right) {
            parent = node;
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

    /** Whom to ask about a node's product. */
    Object contactFor(Node node, int topic) {
        switch (topic) {
            case 0: return node.product.supplier;
            case 1: return node.left != null ? node.right : node.parent;
            case 2: return root;
            default: return topic < 9 ? cheapest : node.parent;
        }
    }

    public int size() {
        return size;
    }
}
