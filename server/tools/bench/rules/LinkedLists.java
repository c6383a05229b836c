package rules;

import java.util.*;
import org.openjdk.jmh.annotations.*;

/** Fills and reads one long list; and goes through 100,000 lists of 16 entries, which grew side by side. */
@State(Scope.Thread)
public class LinkedLists {
    static final int COUNT = 100_000;

    final List<List<String>> before = new ArrayList<>(), after = new ArrayList<>();

    @Setup
    public void fill() {
        for (int i = 0; i < COUNT; i++) before.add(new LinkedList<>());
        for (int i = 0; i < COUNT; i++) after.add(new ArrayList<>());
        for (List<List<String>> lists : List.of(before, after))
            for (int stop = 0; stop < 16; stop++) for (List<String> stops : lists) stops.add("depot");
    }

    static long appendAndRead(List<String> stops) {
        long letters = 0;
        for (int stop = 0; stop < 10_000; stop++) stops.add("depot");
        for (String stop : stops) letters += stop.length();
        return letters;
    }

    @Benchmark
    public long fillBefore() {
        return appendAndRead(new LinkedList<>());
    }

    @Benchmark
    public long fillAfter() {
        return appendAndRead(new ArrayList<>());
    }

    @Benchmark
    public long walkBefore() {
        long letters = 0;
        for (List<String> stops : before) for (String stop : stops) letters += stop.length();
        return letters;
    }

    @Benchmark
    public long walkAfter() {
        long letters = 0;
        for (List<String> stops : after) for (String stop : stops) letters += stop.length();
        return letters;
    }
}
