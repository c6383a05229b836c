package oopredict.recorder.objects;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A place in the code that has an object probe. */
public final class Site {
  /** {@code oopredict record} knows their order. */
  public enum Kind {
    FIELD,
    STATIC,
    ELEMENT,
    LENGTH,
    /** An access through {@code Unsafe} or a handle. */
    OFFSET,
    NEW,
    CALL,
    /** A method's start or a loop's end, by which two runs' work is compared. */
    WORK
  }

  private static final Map<String, Site> CALLS = new HashMap<>();
  private static final Map<String, Integer> PACKAGES = new HashMap<>();
  private static final int[] NO_INPUTS = {};
  /** 0 is no site. */
  private static volatile Site[] all = new Site[1 << 12];

  private static int used = 1;

  public final int id;
  public final Kind kind;
  public final String className;
  public final String method;
  /** For {@link Kind#WORK}, how many loops deep it is. */
  public final int line;

  public boolean put;
  public boolean givesReference;
  /** The ids of the loads that its index, or the value that it stores, is computed from. */
  public int[] inputs = NO_INPUTS;

  /** The class and field that the instruction names. */
  public String owner = "";

  public String field = "";
  /** For {@link Kind#WORK}: how often it was passed in this window. Threads may lose a count. */
  public int count;

  int packageId;

  private Site(Kind kind, String className, String method, int line) {
    this.id = used++;
    this.kind = kind;
    this.className = className;
    this.method = method;
    this.line = line;
  }

  /** The class has its binary name. The calls of a line share a site, as a stack trace can't tell them apart. */
  public static synchronized Site add(Kind kind, String className, String method, int line) {
    Site known = kind == Kind.CALL ? callAt(className, method, line) : null;
    if (known != null) return known;
    Site site = new Site(kind, className, method, line);
    if (kind == Kind.CALL) {
      String packageName = className.substring(0, className.lastIndexOf('.') + 1);
      PACKAGES.putIfAbsent(packageName, PACKAGES.size());
      site.packageId = PACKAGES.get(packageName);
      CALLS.put(keyOf(className, method, line), site);
    }
    Site[] sites = site.id < all.length ? all : Arrays.copyOf(all, 2 * site.id);
    sites[site.id] = site;
    all = sites;
    return site;
  }

  public void addInput(Site load) {
    inputs = Arrays.copyOf(inputs, inputs.length + 1);
    inputs[inputs.length - 1] = load.id;
  }

  static synchronized Site callAt(String className, String method, int line) {
    return CALLS.get(keyOf(className, method, line));
  }

  static Site of(int id) {
    return all[id];
  }

  /** By id, with gaps. */
  public static Site[] all() {
    return all;
  }

  private static String keyOf(String className, String method, int line) {
    return className + ' ' + method + ' ' + line;
  }
}
