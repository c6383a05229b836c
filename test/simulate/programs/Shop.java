import java.util.*;

class Shop {
  static class Price {
    long cents;
  }

  static class Item {
    Price price;
  }

  static class Shelf {
    Item[] items = new Item[COUNT];
  }

  static final int COUNT = 20_000;
  static long visits;

  static long total(Shelf shelf) {
    long sum = 0;
    for (int at = 0; at < COUNT; at++) {
      sum += shelf.items[at].price.cents; // chase
    }
    return sum;
  }

  static long lookUp(Map<Integer, Item> byNumber) {
    long found = 0;
    for (int at = 0; at < 1_000; at++) {
      if (byNumber.containsKey(at * 7919 % COUNT)) found++; // library
      visits++; // static
    }
    return found;
  }

  static long work(Shelf shelf, Map<Integer, Item> byNumber) {
    return total(shelf) + lookUp(byNumber);
  }

  /** With "far", the prices lie in another order than their items. Then comes the number of rounds. */
  public static void main(String[] args) {
    long number = new Random(7).nextLong();
    String secret = "pw" + Long.toHexString(number);
    Shelf shelf = new Shelf();
    Map<Integer, Item> byNumber = new HashMap<>();
    Price[] prices = new Price[8 * COUNT];
    for (int at = 0; at < prices.length; at++) prices[at] = new Price();
    for (int at = 0; at < COUNT; at++) shelf.items[at] = new Item();
    for (int at = 0; at < COUNT; at++) {
      byNumber.put(at, shelf.items[at]);
      shelf.items[at].price = prices[args[0].equals("far") ? at * 7919 % COUNT * 8 : at];
    }
    prices[prices.length - 1].cents = number;
    long sum = 0;
    for (int round = Integer.parseInt(args[1]); round > 0; round--) sum += work(shelf, byNumber);
    System.out.println(sum + " " + secret.length() + " " + prices.length);
  }
}
