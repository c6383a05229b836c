import { changed, underlined } from "../advice/support";

/** What `unordered-access` underlines. Any other finding shows with its rule. */
export const flagged = (source: string) => underlined(source).map((each) => each.replace("unordered-access ", ""));

export const MESSAGE_PASSING = `public class Mailbox {
  int data;
  boolean ready;

  void send() { data = 42; ready = true; }

  int receive() { return ready ? data : -1; }

  public static void main(String[] args) throws Exception {
    Mailbox box = new Mailbox();
    Thread sender = new Thread(() -> box.send());
    sender.start();
    System.out.println(box.receive());
    sender.join();
  }
}
`;

export const STORE_BUFFERING = `public class Dekker {
  static boolean wantsA, wantsB;

  static void enter() {}

  static void a() { wantsA = true; if (!wantsB) enter(); }

  static void b() { wantsB = true; if (!wantsA) enter(); }

  public static void main(String[] args) throws Exception {
    Thread first = new Thread(Dekker::a);
    Thread second = new Thread(Dekker::b);
    first.start();
    second.start();
  }
}
`;

export const DOUBLE_CHECK = `public class Registry {
  private static Registry instance;
  private int size = 16;

  public static Registry get() {
    if (instance == null) {
      synchronized (Registry.class) {
        if (instance == null) instance = new Registry();
      }
    }
    return instance;
  }
}
`;

export const STOP_FLAG = `public class Poller {
  private boolean running = true;
  private long passes;

  public void start() { new Thread(this::poll).start(); }

  private void poll() { while (running) passes++; }

  public void stop() { running = false; }
}
`;

export const COUNTERS = `public class Counters {
  volatile long left;
  volatile long right;

  void countLeft() { for (int i = 0; i < 100_000; i++) left++; }

  void countRight() { for (int i = 0; i < 100_000; i++) right++; }

  public static void main(String[] args) throws Exception {
    Counters counters = new Counters();
    Thread first = new Thread(counters::countLeft);
    Thread second = new Thread(counters::countRight);
    first.start();
    second.start();
    first.join();
    second.join();
    System.out.println(counters.left + counters.right);
  }
}
`;

export const RING = `import java.lang.invoke.*;

public class Ring {
  private static final VarHandle HEAD;
  static {
    try {
      HEAD = MethodHandles.lookup().findVarHandle(Ring.class, "head", long.class);
    } catch (ReflectiveOperationException e) {
      throw new Error(e);
    }
  }

  private final Object[] slots = new Object[64];
  private long head;
  private volatile long tail;

  public boolean offer(Object item) {
    long at = tail;
    if (at - (long) HEAD.getAcquire(this) == slots.length) return false;
    slots[(int) at & 63] = item;
    tail = at + 1;
    return true;
  }

  public Object poll() {
    long at = head;
    if (at == tail) return null;
    Object item = slots[(int) at & 63];
    HEAD.setRelease(this, at + 1);
    return item;
  }
}
`;

export const CONF = `class Conf {
  int port = 80, backlog = 1;
  volatile boolean isOpen;
  final List<String> hosts = new ArrayList<>();
  final List<Runnable> listeners = new ArrayList<>();
  void port(int value) { port = value; }
  synchronized void guardedPort(int value) { port = value; }
  void addListener(Runnable listener) { listeners.add(listener); }
  static void secure(Conf conf) { conf.port = 443; }
  static Conf create() { return new Conf(); }
}
`;

export const FILL = "conf = new Conf(); conf.port(443);";

export const LAZY = `import java.util.*;
import java.util.concurrent.*;

class Lazy {
  private Conf conf;

  Conf get() {
    if (conf == null) {
      synchronized (this) {
        if (conf == null) {
          ${FILL}
        }
      }
    }
    return conf;
  }
}

${CONF}`;

/** `declared` is the field's type, after any modifiers. */
export const lazy = (declared: string, fill: string) =>
  changed(
    LAZY,
    ...["private Conf conf", `private ${declared} conf`, FILL, fill],
    ...["Conf get()", `${declared.replace(/static|volatile/g, "").trim()} get()`],
  );
