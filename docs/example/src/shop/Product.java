package shop;

public class Product {
    static class Supplier {
        String name;
        String city;
    }

    final String name;
    final long price;
    final Supplier supplier;

    Product(String name, long price, Supplier supplier) {
        this.name = name;
        this.price = price;
        this.supplier = supplier;
    }

    @Override
    public String toString() {
        return name + " from " + supplier.name;
    }
}
