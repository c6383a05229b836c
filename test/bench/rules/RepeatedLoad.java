package rules;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.*;

/** Loops over 1,024 numbers that stay in the cache. The pairs named "silent" are kinds that the rule leaves alone. */
@State(Scope.Thread)
public class RepeatedLoad {
    static final int COUNT = 1024;

    static final class Table {
        final int[] values = new int[COUNT];
    }

    static final class Schema {
        final Table table = new Table();
    }

    static final class Database {
        final Schema schema = new Schema();
    }

    final Database database = new Database();
    final int[] values = new int[COUNT];
    final Table table = new Table();
    final AtomicIntegerArray slots = new AtomicIntegerArray(COUNT);
    final AtomicLong progress = new AtomicLong();
    final IntUnaryOperator[] steps = {x -> x + 1, x -> x * 3, x -> x ^ 5, x -> x >> 1};
    volatile boolean cancelled;

    @Benchmark
    public int arrayBefore() {
        int sum = 0;
        for (int i = 0; i < values.length && !cancelled; i++) sum += values[i];
        return sum;
    }

    @Benchmark
    public int arrayAfter() {
        final int[] values = this.values;
        int sum = 0;
        for (int i = 0; i < values.length && !cancelled; i++) sum += values[i];
        return sum;
    }

    @Benchmark
    public int chainBefore() {
        int sum = 0;
        for (int i = 0; i < COUNT && !cancelled; i++) sum += table.values[i];
        return sum;
    }

    @Benchmark
    public int chainAfter() {
        final int[] values = table.values;
        int sum = 0;
        for (int i = 0; i < COUNT && !cancelled; i++) sum += values[i];
        return sum;
    }

    @Benchmark
    public int atomicArrayBefore() {
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += slots.get(i);
        return sum;
    }

    @Benchmark
    public int atomicArrayAfter() {
        final AtomicIntegerArray slots = this.slots;
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += slots.get(i);
        return sum;
    }

    @Benchmark
    public void silentAtomicUpdateBefore() {
        for (int i = 0; i < COUNT; i++) progress.addAndGet(table.values[i]);
    }

    @Benchmark
    public void silentAtomicUpdateAfter() {
        final int[] values = table.values;
        final AtomicLong progress = this.progress;
        for (int i = 0; i < COUNT; i++) progress.addAndGet(values[i]);
    }

    @Benchmark
    public int silentCallBefore() {
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += steps[i & 3].applyAsInt(table.values[i]);
        return sum;
    }

    @Benchmark
    public int silentCallAfter() {
        final int[] values = table.values;
        final IntUnaryOperator[] steps = this.steps;
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += steps[i & 3].applyAsInt(values[i]);
        return sum;
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    static int opaque(int x) {
        return x + 1;
    }

    @Benchmark
    public int longChainBefore() {
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += steps[i & 3].applyAsInt(database.schema.table.values[i]);
        return sum;
    }

    @Benchmark
    public int longChainAfter() {
        final int[] values = database.schema.table.values;
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += steps[i & 3].applyAsInt(values[i]);
        return sum;
    }

    @Benchmark
    public int longDirectBefore() {
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += opaque(database.schema.table.values[i]);
        return sum;
    }

    @Benchmark
    public int longDirectAfter() {
        final int[] values = database.schema.table.values;
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += opaque(values[i]);
        return sum;
    }

    @Benchmark
    public int silentPlainBefore() {
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += table.values[i];
        return sum;
    }

    @Benchmark
    public int silentPlainAfter() {
        final int[] values = table.values;
        int sum = 0;
        for (int i = 0; i < COUNT; i++) sum += values[i];
        return sum;
    }
}
