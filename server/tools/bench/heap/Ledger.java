import java.util.HashMap;
import java.util.Map;

/** A heap of small objects, which are the most work for each byte of a dump: about 130 bytes for each entry. */
public class Ledger {
  static Ledger kept;

  final Map<Long, Long> balances = new HashMap<>();

  public static void main(String[] args) throws Exception {
    kept = new Ledger();
    for (long at = 0, count = Long.parseLong(args[0]); at < count; at++) kept.balances.put(1000 + at, 1000 + 3 * at);
    System.out.println("ready");
    System.in.read();
  }
}
