package shop;

import java.util.Random;

/** Fills a catalogue, and lets some customers look through it. */
public class Shop {
    private static final int PRODUCTS = 200_000;
    private static final PriceIndex index = new PriceIndex();

    private final long[] takings = new long[10_000];
    private volatile boolean closed;

    /** Another thread may close the shop, which ends the count. */
    long countTakings() {
        long sum = 0;
        for (int i = 0; i < takings.length && !closed; i++) sum += takings[i];
        return sum;
    }

    void close() {
        closed = true;
    }

    public static void main(String[] arguments) {
        Random random = new Random(1);
        Product.Supplier supplier = new Product.Supplier("Acme", "Oslo");
        for (int i = 0; i < PRODUCTS; i++) {
            Product product = new Product("Item " + i, random.nextInt(2 * PRODUCTS), supplier);
            if (i % 50 == 0) product.review("Does the job");
            index.add(product);
        }

        Shop shop = new Shop();
        long found = 0, reviews = 0, taken = 0;
        for (int customer = 0; customer < 100_000; customer++) {
            if (index.originAt(random.nextInt(2 * PRODUCTS)) != null) found++;
            reviews += index.browse(random).reviewCount();
            shop.takings[customer % shop.takings.length] += random.nextInt(100);
            if (customer % 100 == 0) taken = shop.countTakings();
        }
        System.out.println(found + " found, " + reviews + " reviews read, " + taken + " taken");
    }
}
