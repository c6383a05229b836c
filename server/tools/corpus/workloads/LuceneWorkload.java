package workloads;

import java.io.IOException;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.BytesRef;

/** a: indexes articles, then searches their text. b: a catalogue that is updated while it is filtered and sorted. */
public class LuceneWorkload extends Workload {
  public static void main(String[] args) throws Exception {
    new LuceneWorkload().run(args);
  }

  private static IndexWriter newWriter(int bufferedDocuments) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig(new StandardAnalyzer());
    config.setMergeScheduler(new SerialMergeScheduler()).setMaxBufferedDocs(bufferedDocuments);
    config.setMergePolicy(new LogDocMergePolicy());
    return new IndexWriter(new ByteBuffersDirectory(), config);
  }

  private Query term(String field) {
    return new TermQuery(new Term(field, word()));
  }

  private static Query both(Query first, Occur firstRole, Query second, Occur secondRole) {
    return new BooleanQuery.Builder().add(first, firstRole).add(second, secondRole).build();
  }

  private void show(IndexSearcher searcher, TopDocs hits) throws IOException {
    StoredFields stored = searcher.storedFields();
    for (ScoreDoc hit : hits.scoreDocs) use(stored.document(hit.doc).get("title"));
  }

  @Override
  void inputA() throws IOException {
    try (IndexWriter writer = newWriter(400)) {
      for (int i = 0; i < scaled(5000); i++) {
        Document article = new Document();
        article.add(new TextField("title", text(6), Field.Store.YES));
        article.add(new TextField("body", text(30 + skewed(400)), Field.Store.NO));
        article.add(new StringField("author", word(), Field.Store.YES));
        article.add(new IntPoint("year", 1990 + random.nextInt(35)));
        writer.addDocument(article);
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        IndexSearcher searcher = new IndexSearcher(reader);
        for (int i = 0; i < scaled(900); i++) {
          Query query = switch (i % 12) {
            case 0, 1 -> new PhraseQuery(i % 2 * 3, "body", word(), word());
            case 2, 3 -> both(term("body"), Occur.SHOULD, term("title"), Occur.SHOULD);
            case 4, 5 -> both(term("body"), Occur.MUST, term("body"), Occur.MUST);
            case 6 -> new PrefixQuery(new Term("title", word()));
            case 7 -> new FuzzyQuery(new Term("title", word()), 1);
            case 8 -> both(term("body"), Occur.MUST, IntPoint.newRangeQuery("year", 2000, 2010), Occur.FILTER);
            default -> term("body");
          };
          show(searcher, searcher.search(query, 5));
        }
      }
    }
  }

  @Override
  void inputB() throws IOException {
    try (IndexWriter writer = newWriter(1000);
        SearcherManager searchers = new SearcherManager(writer, null)) {
      for (int round = 0; round < scaled(30); round++) {
        for (int i = 0; i < 400; i++) {
          String id = "sku" + random.nextInt(8000);
          Document product = new Document();
          product.add(new StringField("id", id, Field.Store.YES));
          product.add(new TextField("title", text(4), Field.Store.YES));
          product.add(new KeywordField("brand", new BytesRef(word()), Field.Store.NO));
          product.add(new LongField("price", skewed(100_000), Field.Store.NO));
          writer.updateDocument(new Term("id", id), product);
        }
        writer.deleteDocuments(new Term("id", "sku" + round));
        searchers.maybeRefreshBlocking();
        IndexSearcher searcher = searchers.acquire();
        Sort byPrice = new Sort(LongField.newSortField("price", round % 2 == 0, SortedNumericSelector.Type.MIN));
        Sort byBrand = new Sort(KeywordField.newSortField("brand", false, SortedSetSelector.Type.MIN));
        for (int i = 0; i < 8; i++) {
          Query affordable = LongField.newRangeQuery("price", skewed(100), 100 + skewed(50_000));
          show(searcher, searcher.search(both(term("title"), Occur.MUST, affordable, Occur.FILTER), 10, byPrice));
          show(searcher, searcher.search(both(affordable, Occur.MUST, term("brand"), Occur.MUST_NOT), 3, byBrand));
          use(searcher.count(new WildcardQuery(new Term("brand", "*" + word()))));
          show(searcher, searcher.search(term("title"), 3));
        }
        searchers.release(searcher);
      }
    }
  }
}
