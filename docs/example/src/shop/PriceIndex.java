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
        while (node != null && node.product.price != price) {
            node = price < node.price ? node.left : node.right;
        }
        return node;
    }

    /** Where a browsing customer ends up. */
    Node browse(Node node, int[] moves) {
        for (int move : moves) {
            switch (move) {
                case 0 -> node = node.left;
                case 1 -> node = node.right;
                case 2 -> node = node.parent;
                case 3 -> node = cheapest;
                default -> node = root;
            }
            if (node == null) break;
        }
        return node;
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

    public static void main(String[] arguments) {
        PriceIndex index = new PriceIndex();
        Product.Supplier supplier = new Product.Supplier("Acme", "Oslo");
        java.util.Random random = new java.util.Random(1);
        for (int i = 0; i < 1_000; i++) index.add(new Product("Item " + i, random.nextInt(2_000), supplier));
        int found = 0;
        for (int price = 0; price < 2_000; price++) {
            if (index.originAt(price) != null) found++;
            index.browse(index.root, random.ints(8, 0, 5).toArray());
        }
        System.out.println(found + " prices among " + index.size() + " products");
    }
}
