public class Turns {
  int message, own;

  static void inThread(Runnable task) throws InterruptedException {
    Thread thread = new Thread(task);
    thread.start();
    thread.join();
  }

  static class Pair {
    long mine;
    double theirs;
  }

  public static void main(String[] args) throws Exception {
    Turns note = new Turns();
    note.message = 1;
    inThread(() -> new Turns().own = note.message);
    for (int i = 0; i < 100_000; i++) new Turns().own = i;
    Pair pair = new Pair();
    for (int round = 0; round < 20; round++) {
      pair.mine = round;
      inThread(() -> pair.theirs = 1);
    }
  }
}
