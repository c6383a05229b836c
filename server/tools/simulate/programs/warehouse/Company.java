import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** A wholesaler with a thread for each warehouse. All share its catalogue and its total, and a little of their stock. */
public class Company {
  static final int WAREHOUSES = 12;
  static final int ITEMS = 50_000;
  static final int CUSTOMERS = 20_000;
  static final int OPEN_ORDERS = 2_000;
  /** One line in so many is supplied by another warehouse. */
  static final int REMOTE_LINE = 100;

  static class Item {
    long price, weight;
    final char[] name = new char[24];
  }

  static class Stock {
    long quantity, sold, orders;
    final char[] shelf = new char[24];
  }

  static class Customer {
    long balance, payments, discount;
    Order last;
    final char[] address = new char[48];
  }

  record Line(Item item, int quantity, long amount) {}

  record Order(Customer customer, List<Line> lines) {}

  final Item[] catalogue = new Item[ITEMS];
  final Warehouse[] warehouses = new Warehouse[WAREHOUSES];
  final AtomicLong takings = new AtomicLong();

  class Warehouse {
    final Stock[] stock = new Stock[ITEMS];
    final Customer[] customers = new Customer[CUSTOMERS];
    final ArrayDeque<Order> open = new ArrayDeque<>();
    final SplittableRandom random;

    Warehouse(int number) {
      random = new SplittableRandom(number);
      for (int at = 0; at < ITEMS; at++) stock[at] = new Stock();
      for (int at = 0; at < CUSTOMERS; at++) customers[at] = new Customer();
    }

    void order() {
      Order order = new Order(customers[random.nextInt(CUSTOMERS)], new ArrayList<>());
      for (int left = 5 + random.nextInt(11); left > 0; left--) {
        int number = random.nextInt(ITEMS);
        Item item = catalogue[number];
        Warehouse supplier = random.nextInt(REMOTE_LINE) == 0 ? warehouses[random.nextInt(WAREHOUSES)] : this;
        Stock held = supplier.stock[number];
        int quantity = 1 + random.nextInt(10);
        synchronized (held) {
          held.quantity += (held.quantity < quantity ? 100 : 0) - quantity + held.shelf[0];
          held.sold += quantity;
          held.orders++;
        }
        order.lines.add(new Line(item, quantity, quantity * item.price - order.customer.discount + item.name[0]));
      }
      order.customer.last = order;
      open.add(order);
    }

    void pay() {
      Customer customer = customers[random.nextInt(CUSTOMERS)];
      customer.balance -= 100 + customer.address[0];
      customer.payments++;
      takings.addAndGet(100);
    }

    void deliver() {
      Order order = open.remove();
      for (Line line : order.lines) order.customer.balance += line.amount;
    }

    void work(int transactions) {
      for (int done = 0; done < transactions; done++) {
        if (random.nextBoolean()) order();
        else pay();
        if (open.size() > OPEN_ORDERS) deliver();
      }
    }
  }

  /** Takes the number of each warehouse's transactions. */
  public static void main(String[] args) throws InterruptedException {
    Company company = new Company();
    for (int at = 0; at < ITEMS; at++) company.catalogue[at] = new Item();
    for (int at = 0; at < WAREHOUSES; at++) company.warehouses[at] = company.new Warehouse(at);
    List<Thread> threads = new ArrayList<>();
    for (Warehouse warehouse : company.warehouses) threads.add(new Thread(() -> warehouse.work(Integer.parseInt(args[0]))));
    for (Thread thread : threads) thread.start();
    for (Thread thread : threads) thread.join();
    System.out.println(company.takings.get());
  }
}
