package rules;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.ThreadParams;

/** Two threads use neighbouring fields, elements or objects. */
public class FalseSharing {
    static final int PLACES = 8;

    @State(Scope.Group)
    public static class Before {
        volatile long left;
        volatile long right;
    }

    static class Left {
        volatile long left;
    }

    static class Pad extends Left {
        byte p00, p01, p02, p03, p04, p05, p06, p07, p08, p09, p10, p11, p12, p13, p14, p15,
             p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31,
             p32, p33, p34, p35, p36, p37, p38, p39, p40, p41, p42, p43, p44, p45, p46, p47,
             p48, p49, p50, p51, p52, p53, p54, p55, p56, p57, p58, p59, p60, p61, p62, p63;
    }

    @State(Scope.Group)
    public static class After extends Pad {
        volatile long right;
    }

    @Benchmark
    @Group("twoWritersBefore")
    public void writeLeftBefore(Before counters) {
        counters.left++;
    }

    @Benchmark
    @Group("twoWritersBefore")
    public void writeRightBefore(Before counters) {
        counters.right++;
    }

    @Benchmark
    @Group("writerAndReaderBefore")
    public void writeBefore(Before counters) {
        counters.left++;
    }

    @Benchmark
    @Group("writerAndReaderBefore")
    public long readBefore(Before counters) {
        return counters.right;
    }

    @Benchmark
    @Group("twoWritersAfter")
    public void writeLeftAfter(After counters) {
        counters.left++;
    }

    @Benchmark
    @Group("twoWritersAfter")
    public void writeRightAfter(After counters) {
        counters.right++;
    }

    @Benchmark
    @Group("writerAndReaderAfter")
    public void writeAfter(After counters) {
        counters.left++;
    }

    @Benchmark
    @Group("writerAndReaderAfter")
    public long readAfter(After counters) {
        return counters.right;
    }

    static class PaddedLong extends AtomicLong {
        byte p00, p01, p02, p03, p04, p05, p06, p07, p08, p09, p10, p11, p12, p13, p14, p15,
             p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31,
             p32, p33, p34, p35, p36, p37, p38, p39;
    }

    /** Whether two neighbours share a line depends on their place, so each iteration has the next pair. */
    @State(Scope.Benchmark)
    public static class Cells {
        final long[] plain = new long[64];
        final AtomicLongArray atomic = new AtomicLongArray(64);
        final AtomicLong[] objects = new AtomicLong[PLACES + 1];
        final AtomicLong[] padded = new AtomicLong[PLACES + 1];
        int first;

        @Setup
        public void create() {
            for (int at = 0; at <= PLACES; at++) objects[at] = new AtomicLong();
            for (int at = 0; at <= PLACES; at++) padded[at] = new PaddedLong();
        }

        @Setup(Level.Iteration)
        public void moveOn() {
            first = (first + 1) % PLACES;
        }
    }

    @State(Scope.Thread)
    public static class Own {
        int id;

        @Setup
        public void number(ThreadParams thread) {
            id = thread.getThreadIndex();
        }
    }

    @Benchmark
    @Threads(2)
    public void elementsBefore(Cells cells, Own own) {
        cells.plain[16 + cells.first + own.id]++;
    }

    @Benchmark
    @Threads(2)
    public void elementsAfter(Cells cells, Own own) {
        cells.plain[16 + cells.first + 8 * own.id]++;
    }

    @Benchmark
    @Threads(2)
    public void atomicElementsBefore(Cells cells, Own own) {
        cells.atomic.incrementAndGet(16 + cells.first + own.id);
    }

    @Benchmark
    @Threads(2)
    public void atomicElementsAfter(Cells cells, Own own) {
        cells.atomic.incrementAndGet(16 + cells.first + 8 * own.id);
    }

    @Benchmark
    @Threads(2)
    public void objectsBefore(Cells cells, Own own) {
        cells.objects[cells.first + own.id].incrementAndGet();
    }

    @Benchmark
    @Threads(2)
    public void objectsAfter(Cells cells, Own own) {
        cells.padded[cells.first + own.id].incrementAndGet();
    }

    static class Gate extends AbstractQueuedSynchronizer {
        void advance() {
            setState(getState() + 1);
        }
    }

    @State(Scope.Group)
    public static class GateBefore extends Gate {
        volatile int polls;
    }

    static class GatePad extends Gate {
        byte p00, p01, p02, p03, p04, p05, p06, p07, p08, p09, p10, p11, p12, p13, p14, p15,
             p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31,
             p32, p33, p34, p35, p36, p37, p38, p39, p40, p41, p42, p43, p44, p45, p46, p47,
             p48, p49, p50, p51, p52, p53, p54, p55, p56, p57, p58, p59, p60, p61, p62, p63;
    }

    @State(Scope.Group)
    public static class GateAfter extends GatePad {
        volatile int polls;
    }

    @Benchmark
    @Group("inheritedBefore")
    public void advanceBefore(GateBefore gate) {
        gate.advance();
    }

    @Benchmark
    @Group("inheritedBefore")
    public void pollBefore(GateBefore gate) {
        gate.polls++;
    }

    @Benchmark
    @Group("inheritedAfter")
    public void advanceAfter(GateAfter gate) {
        gate.advance();
    }

    @Benchmark
    @Group("inheritedAfter")
    public void pollAfter(GateAfter gate) {
        gate.polls++;
    }
}
