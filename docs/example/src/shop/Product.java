package shop;

import java.util.ArrayList;
import java.util.List;

public class Product {
    static class Supplier {
        private final String name;
        private final String city;

        Supplier(String name, String city) {
            this.name = name;
            this.city = city;
        }

        String getCity() {
            return city;
        }
    }

    final String name;
    final long price;
    private final Supplier supplier;
    private final List<String> reviews = new ArrayList<>();

    Product(String name, long price, Supplier supplier) {
        this.name = name;
        this.price = price;
        this.supplier = supplier;
    }

    Supplier getSupplier() {
        return supplier;
    }

    void review(String text) {
        reviews.add(text);
    }

    int reviewCount() {
        return reviews.size();
    }

    @Override
    public String toString() {
        return name + " from " + supplier.name;
    }
}
