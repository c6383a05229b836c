import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** Takes a number of accounts, of five objects and 272 bytes each, and a number of payments between random ones. */
public class Ledger {
  static class Account {
    long balance, payments, opened;
    final Limits limits = new Limits();
    final long[] months = new long[16];
  }

  static class Limits {
    long daily = Long.MAX_VALUE;
  }

  final Map<Integer, Account> accounts = new HashMap<>();

  void pay(int from, int to, int month) {
    Account payer = accounts.get(from);
    Account payee = accounts.get(to);
    if (payer.payments++ > payer.limits.daily) return;
    payer.balance--;
    payee.balance++;
    payee.months[month]++;
  }

  public static void main(String[] args) {
    int count = Integer.parseInt(args[0]);
    Ledger ledger = new Ledger();
    for (int number = 0; number < count; number++) ledger.accounts.put(number, new Account());
    SplittableRandom random = new SplittableRandom(1);
    long start = System.nanoTime();
    for (long left = Long.parseLong(args[1]); left > 0; left--) {
      ledger.pay(random.nextInt(count), random.nextInt(count), (int) left & 15);
    }
    System.out.println((System.nanoTime() - start) / 1e9);
  }
}
