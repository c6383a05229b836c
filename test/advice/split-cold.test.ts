import { describe, expect, test } from "vitest";
import { changed, findingsIn, underlined } from "./support";

const TIMES = "created, accepted, amended, expires, account, trader, venue, fee, tax, rebate, batch, route, desk, book";
const BOOK = `import java.util.*;
public class Book {
  public static class Order {
    private long price;
    private int quantity;
    private long ${TIMES};
    long value() { return price * quantity; }
    String describe() { return "" + created + account + fee; }
  }
  private final List<Order> orders = new ArrayList<>();
  void place() { orders.add(new Order()); }
  long total() {
    long sum = 0;
    for (Order each : orders) sum += each.price * each.quantity;
    return sum;
  }
}`;

test("names the hot fields, their offsets, and the size that is left", () => {
  const [finding, ...others] = findingsIn(BOOK);
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: "split-cold", line: 3, column: 23, length: 5 });
  // A 12-byte header, the int, and 15 longs. After the split: the header, the int, one long and a reference.
  expect(finding.message).toMatch(/go to quantity, price: 12 of its 136 bytes.*shrinks to 32 bytes/);
  expect(finding.evidence.map(({ message }) => message).slice(0, 3)).toEqual([
    "Book.total() goes through many of them",
    "Book.Order.quantity is hot, at offset 12",
    "Book.Order.price is hot, at offset 16",
  ]);
});

test("finds a scan that goes through the class's own method", () => {
  const source = changed(BOOK, "each.price * each.quantity", "each.value()", "    for", "// oopredict: trips 100\nfor");
  expect(underlined(source)).toEqual(["split-cold Order"]);
});

describe("stays silent when", () => {
  test.each([
    [
      "it is large, and all of it is used",
      ["each.quantity;", `each.quantity + each.${TIMES.replaceAll(", ", " + each.")};`],
    ],
    ["it is large, and nothing is hot", ["sum += each.price * each.quantity", "sum++"]],
    ["it is small", [TIMES, "created, account, fee"]],
    [
      "the loop stays on one object",
      ["for (Order each : orders)", "Order each = orders.get(0); for (int i = 0; i < 99; i++)"],
    ],
    [
      "most uses are of one object",
      [
        "long value()",
        "void spin(int n) {\n// oopredict: trips 9999\nwhile (n-- > 0) price += quantity; } long value()",
      ],
    ],
    ["there are few of them", ["void place()", "Book()"]],
    ["the cold fields are public", ["private long created", "public long created"]],
    [
      "the cold fields are padding",
      [TIMES, `created, account, fee, ${Array.from({ length: 14 }, (_, index) => `p${index}`)}`],
    ],
    [
      "the cold fields are inherited",
      [
        "public static class Order {",
        `static class Base { long ${TIMES}; } public static class Order extends Base {`,
        `private long ${TIMES};`,
        "",
      ],
    ],
  ])("%s", (_, pairs) => {
    expect(underlined(changed(BOOK, ...pairs))).toEqual([]);
  });
});
