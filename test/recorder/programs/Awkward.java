import java.io.ObjectStreamClass;
import java.io.Serializable;

/** Prints what instrumentation could disturb, then ends as its argument says. */
public class Awkward implements Serializable {
  Awkward next;
  double ratio;

  void take(long first, double second, Object third) {}

  int overflow() {
    ratio++;
    return next.overflow() + 1;
  }

  void inHook() {}

  static void report(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException problem) {
      problem.printStackTrace();
    }
  }

  public static void main(String[] args) throws Exception {
    Awkward it = new Awkward();
    report(() -> it.next.take(1, 2, "three"));
    report(() -> it.next.ratio = 2);
    report(() -> it.next.next = it);
    report(() -> it.next.equals(it));
    System.out.println(ObjectStreamClass.lookup(Awkward.class).getSerialVersionUID());
    it.next = it;
    try {
      it.overflow();
    } catch (StackOverflowError expected) {
      System.out.println("overflowed");
    }
    System.out.println(new String(System.in.readAllBytes()));
    System.err.write(new byte[] {(byte) 0xFF, 'P', 'i', 'c', 'k'});
    System.err.flush();
    Runtime.getRuntime().addShutdownHook(new Thread(it::inHook));
    Thread.currentThread().interrupt();
    if (args[0].equals("exit")) System.exit(7);
    throw new IllegalStateException("uncaught");
  }
}
