/** Programs whose sources alone give a lead with a quick fix. Each prints what it computed. */

const program = (members: string, perObject: string, result: string, imports = ""): string => `import java.util.*;
${imports}
public class T {
    static class Item {
        ${members}
    }

    public static void main(String[] args) {
        List<Item> all = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            Item item = new Item();
            ${perObject}
            all.add(item);
        }
        long sum = 0;
        for (Item each : all) sum += ${result};
        System.out.println(sum);
    }
}
`;

export const EMPTY = program(
  `private final List<String> hooks = new ArrayList<>();
        void hook(String name) { hooks.add(name); }
        int count() { int n = hooks.size(); for (String each : hooks) n += each.length(); return n; }`,
  "",
  "each.count()",
).replace("long sum = 0;", 'all.get(0).hook("first");\n        long sum = 0;');

export const SMALL = program(
  "private final Map<String, String> labels = new HashMap<>();",
  'item.labels.put("a", "b"); item.labels.put("c", "d");',
  'each.labels.get("a").length()',
);

export const LINKED = program(
  "private final List<String> stops = new LinkedList<>();",
  'item.stops.add("a"); item.stops.add(null);',
  "each.stops.size()",
);

export const QUEUE = program(
  "private final Queue<String> jobs = new LinkedList<>();",
  'item.jobs.offer("a"); item.jobs.offer("b" + i);',
  "each.jobs.poll().length() + each.jobs.peek().length()",
);

export const ATOMIC = program(
  `private final AtomicInteger hits = new AtomicInteger(0);
        int hit() {
            hits.set(3);
            hits.lazySet(hits.get() + 1);
            hits.compareAndSet(4, 7);
            return hits.getAndIncrement() + 2 * hits.decrementAndGet() + 3 * hits.addAndGet(5) + 5 * hits.getAndSet(1) + hits.intValue();
        }`,
  "",
  "each.hit()",
  "import java.util.concurrent.atomic.AtomicInteger;\n",
);

export const REFERENCE = program(
  `private final AtomicReference<List<String>> last = new AtomicReference<>();
        int swap() { last.compareAndSet(null, List.of("a")); return last.getAndSet(null).size(); }`,
  "",
  "each.swap()",
  "import java.util.concurrent.atomic.*;\n",
);

export const BOXED = program(
  "private Long total = 0L;\n        long add() { total += 300; return total; }",
  "",
  "each.add()",
);

/** For JDK 17, whose javac keeps an unused outer instance. */
export const INNER = `import java.util.*;

public class T {
    private final class Reply {
        int code;
    }

    private final List<Object> all = new ArrayList<>();

    int fill() {
        for (int i = 0; i < 1000; i++) all.add(new Reply());
        return all.size();
    }

    public static void main(String[] args) { System.out.println(new T().fill()); }
}
`;
