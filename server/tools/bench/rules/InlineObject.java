package rules;

import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.openjdk.jmh.annotations.*;

/** Looks up a million sessions at random. Each wrapper is allocated right behind its owner, which is its best case. */
@State(Scope.Thread)
public class InlineObject {
    static final int COUNT = 1 << 20;

    static final class AtomicBefore {
        private final AtomicLong hits = new AtomicLong();
        long hit() { return hits.incrementAndGet(); }
        long count() { return hits.get(); }
    }

    static final class AtomicAfter {
        static final AtomicLongFieldUpdater<AtomicAfter> HITS = AtomicLongFieldUpdater.newUpdater(AtomicAfter.class, "hits");
        volatile long hits;
        long hit() { return HITS.incrementAndGet(this); }
        long count() { return hits; }
    }

    static final class BoxedBefore {
        private Long hits = 1000L;
        void hit() { hits += 1; }
    }

    static final class BoxedAfter {
        private long hits = 1000L;
        void hit() { hits += 1; }
    }

    static final class Range {
        int low, high;
    }

    static final class HolderBefore {
        private final Range range = new Range();
        int width() { return range.high - range.low; }
    }

    static final class HolderAfter {
        private int low, high;
        int width() { return high - low; }
    }

    final int[] order = new Random(1).ints(COUNT, 0, COUNT).toArray();
    final AtomicBefore[] atomicBefore = new AtomicBefore[COUNT];
    final AtomicAfter[] atomicAfter = new AtomicAfter[COUNT];
    final BoxedBefore[] boxedBefore = new BoxedBefore[COUNT];
    final BoxedAfter[] boxedAfter = new BoxedAfter[COUNT];
    final HolderBefore[] holderBefore = new HolderBefore[COUNT];
    final HolderAfter[] holderAfter = new HolderAfter[COUNT];

    @Setup
    public void fill() {
        for (int i = 0; i < COUNT; i++) atomicBefore[i] = new AtomicBefore();
        for (int i = 0; i < COUNT; i++) atomicAfter[i] = new AtomicAfter();
        for (int i = 0; i < COUNT; i++) boxedBefore[i] = new BoxedBefore();
        for (int i = 0; i < COUNT; i++) boxedAfter[i] = new BoxedAfter();
        for (int i = 0; i < COUNT; i++) holderBefore[i] = new HolderBefore();
        for (int i = 0; i < COUNT; i++) holderAfter[i] = new HolderAfter();
    }

    @Benchmark
    public long atomicReadBefore() {
        long sum = 0;
        for (int i : order) sum += atomicBefore[i].count();
        return sum;
    }

    @Benchmark
    public long atomicReadAfter() {
        long sum = 0;
        for (int i : order) sum += atomicAfter[i].count();
        return sum;
    }

    @Benchmark
    public void atomicUpdateBefore() {
        for (int i : order) atomicBefore[i].hit();
    }

    @Benchmark
    public void atomicUpdateAfter() {
        for (int i : order) atomicAfter[i].hit();
    }

    @Benchmark
    public void boxedBefore() {
        for (int i : order) boxedBefore[i].hit();
    }

    @Benchmark
    public void boxedAfter() {
        for (int i : order) boxedAfter[i].hit();
    }

    @Benchmark
    public long holderBefore() {
        long sum = 0;
        for (int i : order) sum += holderBefore[i].width();
        return sum;
    }

    @Benchmark
    public long holderAfter() {
        long sum = 0;
        for (int i : order) sum += holderAfter[i].width();
        return sum;
    }
}
