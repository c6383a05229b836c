package rules;

import java.util.*;
import org.openjdk.jmh.annotations.*;

/** Looks up a label of each of half a million items, which have two. */
@State(Scope.Thread)
public class SmallCollection {
    static final int COUNT = 1 << 19;

    final List<Map<String, String>> before = new ArrayList<>(COUNT);
    final List<Object[]> after = new ArrayList<>(COUNT);

    @Setup
    public void fill() {
        for (int i = 0; i < COUNT; i++) {
            Map<String, String> labels = new HashMap<>();
            labels.put("colour", "red");
            labels.put("size", "S");
            before.add(labels);
        }
        for (int i = 0; i < COUNT; i++) after.add(new Object[] {"colour", "red", "size", "S"});
    }

    static Object get(Object[] pairs, String key) {
        for (int at = 0; at < pairs.length; at += 2) if (key.equals(pairs[at])) return pairs[at + 1];
        return null;
    }

    @Benchmark
    public int getBefore() {
        int found = 0;
        for (Map<String, String> labels : before) if (labels.get("size") != null) found++;
        return found;
    }

    @Benchmark
    public int getAfter() {
        int found = 0;
        for (Object[] labels : after) if (get(labels, "size") != null) found++;
        return found;
    }
}
