package rules;

import org.openjdk.jmh.annotations.*;

/** One thread counts up `produced` while another counts up `consumed`. Padding is meant to keep them apart. */
public class BrokenPadding {
    static class ProducerBefore {
        volatile long produced;
    }

    static class PadBefore extends ProducerBefore {
        long p0, p1, p2, p3, p4, p5, p6, p7;
    }

    /** `consumed` goes into the hole behind the header, in front of the padding. */
    @State(Scope.Group)
    public static class Before extends PadBefore {
        volatile int consumed;
    }

    static class ProducerAfter {
        volatile long produced;
    }

    static class PadAfter extends ProducerAfter {
        byte p00, p01, p02, p03, p04, p05, p06, p07, p08, p09, p10, p11, p12, p13, p14, p15,
             p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31,
             p32, p33, p34, p35, p36, p37, p38, p39, p40, p41, p42, p43, p44, p45, p46, p47,
             p48, p49, p50, p51, p52, p53, p54, p55, p56, p57, p58, p59, p60, p61, p62, p63;
    }

    @State(Scope.Group)
    public static class After extends PadAfter {
        volatile int consumed;
    }

    @Benchmark
    @Group("countersBefore")
    public void produceBefore(Before queue) {
        queue.produced++;
    }

    @Benchmark
    @Group("countersBefore")
    public void consumeBefore(Before queue) {
        queue.consumed++;
    }

    @Benchmark
    @Group("countersAfter")
    public void produceAfter(After queue) {
        queue.produced++;
    }

    @Benchmark
    @Group("countersAfter")
    public void consumeAfter(After queue) {
        queue.consumed++;
    }
}
