package oopredict.recorder.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.vm.annotation.DontInline;

/** The classes that one call site was seen to call. It holds names, so that classes can still be unloaded. */
public final class Receivers {
  private static final int MOST = 64;
  private static final Tally[] NONE = {};

  private static final class Tally {
    final String name;
    long count;

    Tally(String name) {
      this.name = name;
    }
  }

  private volatile Tally[] tallies = NONE;

  public void add(Class<?> receiver, long calls) {
    String name = receiver.getName();
    Tally[] known = tallies;
    for (Tally tally : known) {
      // HotSpot interns class names. Equal ones that are not the same are merged when they are read.
      if (tally.name != name) continue;
      tally.count += calls;
      return;
    }
    if (known.length < MOST) addNew(name, calls);
  }

  @DontInline
  private synchronized void addNew(String name, long calls) {
    Tally[] grown = Arrays.copyOf(tallies, tallies.length + 1);
    grown[tallies.length] = new Tally(name);
    grown[tallies.length].count = calls;
    tallies = grown;
  }

  public List<Map.Entry<String, Long>> counts() {
    Map<String, Long> counts = new HashMap<>();
    for (Tally tally : tallies) {
      String name = stableName(tally.name);
      counts.put(name, counts.getOrDefault(name, 0L) + tally.count);
    }
    return new ArrayList<>(counts.entrySet());
  }

  /** The names of lambdas and other hidden classes end in numbers that differ from run to run. */
  private static String stableName(String name) {
    int lambda = name.indexOf("$$Lambda");
    if (lambda >= 0) return name.substring(0, lambda) + "$$Lambda";
    int address = name.indexOf('/');
    return address < 0 ? name : name.substring(0, address);
  }
}
