/** Like Shelf, for statics, elements and primitives. */
public class Tally {
  static int added;
  final String[] names = new String[4];
  final boolean[] seen = new boolean[4];
  Long limit = 3L;

  void add(int at) {
    seen[at] = names[at] == null;
    added += limit;
  }

  int total(int[] numbers) {
    int total = 0;
    for (int number : numbers) total += number;
    return total;
  }

  public static void main(String[] args) {
    Tally tally = new Tally();
    for (int i = 0; i < 20; i++) {
      tally.add(i % 4);
      tally.total(new int[] {1, 2, 3});
    }
  }
}
