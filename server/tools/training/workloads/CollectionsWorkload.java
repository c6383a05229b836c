package workloads;

import java.util.*;
import org.apache.commons.collections4.*;
import org.apache.commons.collections4.bag.*;
import org.apache.commons.collections4.bidimap.*;
import org.apache.commons.collections4.list.*;
import org.apache.commons.collections4.map.*;
import org.apache.commons.collections4.multimap.*;
import org.apache.commons.collections4.queue.*;
import org.apache.commons.collections4.trie.*;

/** Keeps word counts, caches and indexes. */
public class CollectionsWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new CollectionsWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    for (int round = 0; round < scaled(40); round++) {
      PatriciaTrie<String> trie = new PatriciaTrie<>();
      List<Map<String, String>> maps = List.of(trie, new LRUMap<>(50), new TreeBidiMap<>(), new DualHashBidiMap<>(),
          new LinkedMap<>(), new Flat3Map<>(), new ReferenceMap<>(), new ListOrderedMap<>(), new CaseInsensitiveMap<>());
      keep(maps);
      List<Collection<String>> bags = List.of(new TreeList<>(), new HashBag<>(), new CircularFifoQueue<>(20), new CursorableLinkedList<>());
      keep(bags);
      MultiValuedMap<Integer, String> byLength = new ArrayListValuedHashMap<>();
      keep(byLength);
      for (String word : words(400)) {
        for (Map<String, String> map : maps) use(pick(1, 2, 3) == 1 ? map.remove(word()) : map.put(word, word()) + map.get(word()));
        for (Collection<String> bag : bags) use(pick(1, 2, 3) == 1 ? bag.remove(word()) : bag.add(word));
        byLength.put(word.length(), word);
      }
      use(maps + " " + bags + byLength.entries() + trie.prefixMap("co"));
      use(CollectionUtils.intersection(words(50), words(50)) + " " + ListUtils.longestCommonSubsequence(words(20), words(20)));
    }
  }
}
