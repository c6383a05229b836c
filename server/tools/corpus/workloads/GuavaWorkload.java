package workloads;

import com.google.common.base.*;
import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.graph.*;
import com.google.common.hash.*;
import com.google.common.io.BaseEncoding;
import com.google.common.util.concurrent.*;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** a: builds and queries indexes of text. b: keeps a changing schedule, with ranges, queues, graphs and futures. */
public class GuavaWorkload extends Workload {
  public static void main(String[] args) throws Exception {
    new GuavaWorkload().run(args);
  }

  @Override
  void inputA() {
    LoadingCache<String, String> names = CacheBuilder.newBuilder().maximumSize(500).recordStats()
        .build(CacheLoader.from(word -> CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, word + "_id")));
    Splitter splitter = Splitter.on(CharMatcher.anyOf(" ,")).trimResults().omitEmptyStrings();
    for (int round = 0; round < scaled(900); round++) {
      Multiset<String> counts = HashMultiset.create();
      keep(counts);
      SetMultimap<String, Integer> index = LinkedHashMultimap.create();
      keep(index);
      Table<String, String, Integer> pairs = HashBasedTable.create();
      keep(pairs);
      BiMap<String, Integer> ids = HashBiMap.create();
      keep(ids);
      BloomFilter<CharSequence> seen = BloomFilter.create(Funnels.stringFunnel(StandardCharsets.UTF_8), 500);
      for (int line = 0; line < 30; line++) {
        String previous = "";
        for (String word : splitter.split(text(10) + ", " + word())) {
          counts.add(word);
          index.put(word, line);
          pairs.put(previous, word, line);
          if (seen.put(word)) ids.forcePut(word, ids.size());
          previous = names.getUnchecked(word);
        }
      }
      use(Joiner.on(';').join(Iterables.limit(Multisets.copyHighestCountFirst(counts).entrySet(), 5)));
      ImmutableSortedSet<String> sorted = ImmutableSortedSet.copyOf(counts.elementSet());
      use(Sets.intersection(sorted.headSet(word()), ImmutableSet.copyOf(words(40))).size());
      ImmutableListMultimap<Integer, String> byLength = Multimaps.index(sorted, String::length);
      use(Maps.transformValues(byLength.asMap(), java.util.Collection::size));
      use(Sets.union(index.get(word()), index.get(word())));
      use(ImmutableMap.copyOf(ids).get(word()) + ids.inverse().get(3) + pairs.column(word()).size());
      use(Ordering.natural().onResultOf(counts::count).greatestOf(sorted, 3));
      use(BaseEncoding.base64().encode(Hashing.murmur3_128().hashUnencodedChars(text(20)).asBytes()));
    }
  }

  @Override
  void inputB() throws Exception {
    Cache<Integer, String> owners = CacheBuilder.newBuilder().concurrencyLevel(1)
        .maximumWeight(3000).weigher((Integer slot, String owner) -> owner.length()).build();
    for (int round = 0; round < scaled(700); round++) {
      RangeSet<Integer> busy = TreeRangeSet.create();
      RangeMap<Integer, String> rooms = TreeRangeMap.create();
      TreeMultiset<Integer> lengths = TreeMultiset.create();
      MinMaxPriorityQueue<Integer> waiting = MinMaxPriorityQueue.maximumSize(40).create();
      ListMultimap<String, Integer> bookings = LinkedListMultimap.create();
      Multimap<Integer, String> byDay = ArrayListMultimap.create();
      MutableValueGraph<String, Integer> handovers = ValueGraphBuilder.directed().allowsSelfLoops(true).build();
      for (int i = 0; i < 150; i++) {
        int start = random.nextInt(5000), length = 1 + skewed(100);
        String owner = owners.get(start / 4, this::word);
        Range<Integer> slot = Range.closedOpen(start, start + length);
        if (busy.intersects(slot)) {
          waiting.offer(start);
          busy.remove(slot);
          lengths.remove(length);
          bookings.removeAll(owner);
          owners.invalidate(start / 4);
        } else {
          busy.add(slot);
          rooms.put(slot, owner);
          lengths.add(length);
          bookings.put(owner, start);
          byDay.put(start / 500, owner);
          handovers.putEdgeValue(owner, word(), length);
        }
      }
      while (waiting.size() > 1) use(waiting.pollFirst() + rooms.get(waiting.pollLast()));
      use(ImmutableRangeSet.copyOf(busy).complement().contains(2500));
      use(lengths.headMultiset(20, BoundType.OPEN).size() + Graphs.reachableNodes(handovers.asGraph(), Iterables.get(handovers.nodes(), 0)).size());
      use(FluentIterable.from(Iterables.concat(byDay.values(), bookings.keySet())).filter(name -> name.length() > 5).toSet().size());
      for (List<Integer> batch : Lists.partition(ImmutableList.copyOf(bookings.values()), 16)) {
        SettableFuture<Integer> confirmed = SettableFuture.create();
        var both = Futures.allAsList(Futures.transform(confirmed, n -> n + 1, MoreExecutors.directExecutor()), confirmed);
        confirmed.set(batch.get(0));
        use(both.get());
      }
    }
  }
}
