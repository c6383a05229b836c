package rules;

import java.util.*;
import org.openjdk.jmh.annotations.*;

/** Looks up 100,000 numbers in a set of a million. */
@State(Scope.Thread)
public class BoxedCollection {
    static final int SLOTS = 1 << 21;

    final long[] numbers = new Random(1).longs(1_000_000, 1, Long.MAX_VALUE).toArray();
    final long[] wanted = new Random(2).ints(100_000, 0, numbers.length).mapToLong(i -> numbers[i]).toArray();
    final Set<Long> before = new HashSet<>();
    final long[] after = new long[SLOTS];

    int slotOf(long number) {
        int slot = (int) (number * 0x9E3779B97F4A7C15L >>> 43);
        while (after[slot] != 0 && after[slot] != number) slot = (slot + 1) % SLOTS;
        return slot;
    }

    @Setup
    public void fill() {
        for (long number : numbers) before.add(number);
        for (long number : numbers) after[slotOf(number)] = number;
    }

    @Benchmark
    public int containsBefore() {
        int found = 0;
        for (long number : wanted) if (before.contains(number)) found++;
        return found;
    }

    @Benchmark
    public int containsAfter() {
        int found = 0;
        for (long number : wanted) if (after[slotOf(number)] == number) found++;
        return found;
    }
}
