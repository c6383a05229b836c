package rules;

import java.util.*;
import org.openjdk.jmh.annotations.*;

/** Creates a thousand objects whose list and set stay empty. */
public class EmptyCollection {
    static final class WidgetBefore {
        final List<Runnable> hooks = new ArrayList<>();
        final Set<String> tags = new HashSet<>();
    }

    static final class WidgetAfter {
        List<Runnable> hooks;
        Set<String> tags;
    }

    @Benchmark
    public Object[] createBefore() {
        Object[] all = new Object[1000];
        for (int i = 0; i < all.length; i++) all[i] = new WidgetBefore();
        return all;
    }

    @Benchmark
    public Object[] createAfter() {
        Object[] all = new Object[1000];
        for (int i = 0; i < all.length; i++) all[i] = new WidgetAfter();
        return all;
    }
}
