package rules;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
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

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    static int opaque(int x) {
        return x + 1;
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
