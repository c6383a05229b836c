package rules;

import org.openjdk.jmh.annotations.*;

/** One thread counts up `left`, while another counts up `right` or only reads it. */
public class FalseSharing {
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
}
