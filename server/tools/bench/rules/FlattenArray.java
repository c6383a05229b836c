package rules;

import java.util.*;
import org.openjdk.jmh.annotations.*;

/** Adds up a million entries that have been sorted since they were made. */
@State(Scope.Thread)
public class FlattenArray {
    static final int COUNT = 1 << 20;

    record Entry(int team, int points) {}

    final Entry[] before = new Entry[COUNT];
    final int[] teams = new int[COUNT], points = new int[COUNT];

    @Setup
    public void fill() {
        Random random = new Random(1);
        for (int i = 0; i < COUNT; i++) before[i] = new Entry(random.nextInt(), random.nextInt());
        Arrays.sort(before, Comparator.comparingInt(Entry::points));
        for (int i = 0; i < COUNT; i++) {
            teams[i] = before[i].team;
            points[i] = before[i].points;
        }
    }

    @Benchmark
    public long scanBefore() {
        long sum = 0;
        for (Entry each : before) sum += each.team ^ each.points;
        return sum;
    }

    @Benchmark
    public long scanAfter() {
        long sum = 0;
        for (int i = 0; i < COUNT; i++) sum += teams[i] ^ points[i];
        return sum;
    }
}
