package threaded;

import static threaded.Threaded.*;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Threads index, update and search at once, with concurrent merges and a thread that reopens the reader. */
public class LuceneThreads {
  public static void main(String[] args) throws Exception {
    ExecutorService slices = Executors.newFixedThreadPool(2);
    IndexWriterConfig config = new IndexWriterConfig(new StandardAnalyzer()).setMaxBufferedDocs(50);
    SearcherFactory factory = new SearcherFactory() {
      @Override
      public IndexSearcher newSearcher(IndexReader reader, IndexReader previous) {
        return new IndexSearcher(reader, slices);
      }
    };
    try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), config);
        SearcherManager searchers = new SearcherManager(writer, factory);
        var reopener = new ControlledRealTimeReopenThread<>(writer, searchers, 0.2, 0.01)) {
      reopener.start();
      inThreads((thread, random) -> {
        for (int i = 0; i < 700; i++) {
          String id = "d" + random.nextInt(1500);
          Document document = new Document();
          document.add(new StringField("id", id, Field.Store.YES));
          document.add(new TextField("body", text(random, 20), Field.Store.NO));
          document.add(new NumericDocValuesField("price", random.nextInt(100)));
          long generation = writer.updateDocument(new Term("id", id), document);
          if (i % 40 == 0) writer.deleteDocuments(new Term("id", "d" + random.nextInt(1500)));
          if (i % 50 == 0) writer.updateNumericDocValue(new Term("id", id), "price", i);
          if (i % 100 == 0) reopener.waitForGeneration(generation);
          if (i % 250 == 0) writer.commit();
          if (i % 3 != 0) continue;
          IndexSearcher searcher = searchers.acquire();
          try {
            Query query = new BooleanQuery.Builder()
                .add(new TermQuery(new Term("body", word(random))), BooleanClause.Occur.SHOULD)
                .add(NumericDocValuesField.newSlowRangeQuery("price", 10, 60), BooleanClause.Occur.FILTER).build();
            for (ScoreDoc hit : searcher.search(query, 3).scoreDocs) searcher.storedFields().document(hit.doc);
          } finally {
            searchers.release(searcher);
          }
        }
      });
    } finally {
      slices.shutdown();
    }
  }
}
