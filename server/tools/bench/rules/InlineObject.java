package rules;

import java.util.*;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.*;

/** Goes through a million sessions, each with a counter. */
public class InlineObject {
    static final int COUNT = 1 << 20;

    record AtomicBefore(AtomicLong hits) {}

    static final class AtomicAfter {
        volatile long hits;
    }

    static final class BoxedBefore {
        Long hits = 1000L;
    }

    static final class BoxedAfter {
        long hits = 1000L;
    }

    @State(Scope.Thread)
    public static class Atomics {
        /** Whether each wrapper lies right beside its owner, or elsewhere. */
        @Param({"near", "far"})
        public String place;

        final AtomicBefore[] before = new AtomicBefore[COUNT];
        final AtomicAfter[] after = new AtomicAfter[COUNT];

        @Setup
        public void fill() {
            List<AtomicLong> far = new ArrayList<>(COUNT);
            for (int i = 0; i < COUNT; i++) far.add(new AtomicLong());
            Collections.shuffle(far, new Random(1));
            for (int i = 0; i < COUNT; i++) before[i] = new AtomicBefore(place.equals("far") ? far.get(i) : new AtomicLong());
            for (int i = 0; i < COUNT; i++) after[i] = new AtomicAfter();
        }
    }

    @State(Scope.Thread)
    public static class Boxes {
        final BoxedBefore[] before = new BoxedBefore[COUNT];
        final BoxedAfter[] after = new BoxedAfter[COUNT];

        @Setup
        public void fill() {
            Arrays.setAll(before, i -> new BoxedBefore());
            Arrays.setAll(after, i -> new BoxedAfter());
        }
    }

    @Benchmark
    public long atomicBefore(Atomics state) {
        long sum = 0;
        for (AtomicBefore each : state.before) sum += each.hits.get();
        return sum;
    }

    @Benchmark
    public long atomicAfter(Atomics state) {
        long sum = 0;
        for (AtomicAfter each : state.after) sum += each.hits;
        return sum;
    }

    @Benchmark
    public void boxedBefore(Boxes state) {
        for (BoxedBefore each : state.before) each.hits += 1;
    }

    @Benchmark
    public void boxedAfter(Boxes state) {
        for (BoxedAfter each : state.after) each.hits += 1;
    }
}
