package oopredict.recorder.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that has been instrumented, and all that could not be. */
public final class Program {
  private static final int MOST_NAMED = 10_000;
  private static final List<Method> METHODS = new ArrayList<>();
  private static final Map<String, Method> ACCESSORS = new HashMap<>();
  private static final Set<Map.Entry<String, String>> SKIPPED = new LinkedHashSet<>();

  private Program() {}

  public static synchronized void add(Method method) {
    METHODS.add(method);
    if (method.generated && Method.isAccessorName(method.name)) ACCESSORS.put(method.owner + '.' + method.name, method);
  }

  public static synchronized void skip(String className, String reason) {
    if (SKIPPED.size() < MOST_NAMED) SKIPPED.add(Map.entry(className, reason));
  }

  public static synchronized List<Method> methods() {
    return new ArrayList<>(METHODS);
  }

  /** Each is a class and the reason. */
  public static synchronized List<Map.Entry<String, String>> skipped() {
    return new ArrayList<>(SKIPPED);
  }

  static synchronized Method accessor(String owner, String name) {
    return ACCESSORS.get(owner + '.' + name);
  }
}
