package threaded;

import static threaded.Threaded.*;

import java.util.Random;
import java.util.concurrent.ThreadPoolExecutor;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.shortestpath.*;
import org.jgrapht.graph.*;
import org.jgrapht.graph.concurrent.AsSynchronizedGraph;
import org.jgrapht.util.ConcurrencyUtil;
import org.jgrapht.util.SupplierUtil;

/** Threads build one road map, which the parallel algorithms then search. */
public class JgraphtThreads {
  private static final int TOWNS = 400;

  public static void main(String[] args) throws Exception {
    Graph<Integer, DefaultWeightedEdge> roads =
        new DirectedWeightedPseudograph<>(SupplierUtil.createIntegerSupplier(), DefaultWeightedEdge::new);
    Graph<Integer, DefaultWeightedEdge> shared = new AsSynchronizedGraph.Builder<Integer, DefaultWeightedEdge>()
        .cacheEnable().build(roads);
    for (int town = 0; town < TOWNS; town++) shared.addVertex();
    inThreads((thread, random) -> {
      for (int i = 0; i < TOWNS; i++) {
        int from = random.nextInt(TOWNS);
        Graphs.addEdge(shared, from, (from + 1 + skewed(random, 20)) % TOWNS, 1 + random.nextInt(50));
        for (DefaultWeightedEdge road : shared.outgoingEdgesOf(from)) shared.getEdgeWeight(road);
        if (i % 20 == 0) shared.vertexSet().iterator().next();
      }
    });
    ThreadPoolExecutor pool = ConcurrencyUtil.createThreadPoolExecutor(THREADS);
    var hierarchy = new ContractionHierarchyPrecomputation<>(roads, () -> new Random(1), pool).computeContractionHierarchy();
    inThreads((thread, random) -> {
      var routes = new ContractionHierarchyBidirectionalDijkstra<>(hierarchy);
      for (int i = 0; i < 200; i++) routes.getPath(random.nextInt(TOWNS), random.nextInt(TOWNS));
    });
    for (int town = 0; town < 10; town++) new DeltaSteppingShortestPath<>(roads, pool).getPaths(town);
    ConcurrencyUtil.shutdownExecutionService(pool);
  }
}
