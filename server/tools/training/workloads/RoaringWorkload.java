package workloads;

import java.io.*;
import org.roaringbitmap.*;

/** Fills and combines sets of ids. */
public class RoaringWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new RoaringWorkload().run(args);
  }

  private RoaringBitmap ids() {
    RoaringBitmap ids = new RoaringBitmap();
    for (int n = skewed(40_000); n >= 0; n--) ids.add(skewed(400_000));
    long start = skewed(400_000);
    ids.add(start, start + skewed(90_000));
    if (random.nextBoolean()) ids.runOptimize();
    return ids;
  }

  @Override
  void inputA() throws Exception {
    for (int i = 0; i < scaled(300); i++) {
      RoaringBitmap a = ids(), b = ids();
      keep(a);
      use(RoaringBitmap.and(a, b).getCardinality() + RoaringBitmap.xor(a, b).getCardinality() + a.rank(skewed(300_000)));
      a.or(ids());
      a.andNot(b);
      for (int n = 0; n < 50; n++) use(a.contains(skewed(400_000)) && a.checkedRemove(skewed(400_000)));
      for (int id : FastAggregation.or(a, b, ids()).limit(500)) use(id);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      a.serialize(new DataOutputStream(bytes));
      b.deserialize(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
    }
  }
}
