package workloads;

import java.util.*;
import org.jgrapht.*;
import org.jgrapht.alg.clique.*;
import org.jgrapht.alg.color.*;
import org.jgrapht.alg.connectivity.*;
import org.jgrapht.alg.cycle.*;
import org.jgrapht.alg.flow.*;
import org.jgrapht.alg.matching.*;
import org.jgrapht.alg.matching.blossom.v5.*;
import org.jgrapht.alg.planar.*;
import org.jgrapht.alg.scoring.*;
import org.jgrapht.alg.shortestpath.*;
import org.jgrapht.alg.spanning.*;
import org.jgrapht.generate.*;
import org.jgrapht.graph.*;
import org.jgrapht.traverse.*;
import org.jgrapht.util.SupplierUtil;

/** a: routes and flows on weighted road grids. b: the structure of social and dependency networks. */
public class JgraphtWorkload extends Workload {
  public static void main(String[] args) throws Exception {
    new JgraphtWorkload().run(args);
  }

  @Override
  void inputA() {
    for (int round = 0; round < scaled(45); round++) {
      Graph<Integer, DefaultWeightedEdge> roads =
          new SimpleWeightedGraph<>(SupplierUtil.createIntegerSupplier(), SupplierUtil.createDefaultWeightedEdgeSupplier());
      new GridGraphGenerator<Integer, DefaultWeightedEdge>(20, 20).generateGraph(roads);
      keep(roads);
      for (DefaultWeightedEdge road : roads.edgeSet()) roads.setEdgeWeight(road, 1 + random.nextInt(50));
      for (int trip = 0; trip < 15; trip++) {
        int from = random.nextInt(200), to = 200 + random.nextInt(200);
        use(new DijkstraShortestPath<>(roads).getPath(from, to).getWeight());
        use(new BidirectionalDijkstraShortestPath<>(roads).getPathWeight(from, to));
        use(new AStarShortestPath<>(roads, (a, b) -> Math.abs(a / 20 - b / 20)).getPathWeight(from, to));
      }
      use(new YenKShortestPath<>(roads).getPaths(0, 65, 3).get(2).getWeight());
      use(new KruskalMinimumSpanningTree<>(roads).getSpanningTree().getWeight());
      use(new PrimMinimumSpanningTree<>(roads).getSpanningTree().getWeight());
      use(new PushRelabelMFImpl<>(roads).getMaximumFlowValue(21, 378));
      use(new DinicMFImpl<>(roads).getMaximumFlowValue(42, 357));
      use(new KolmogorovWeightedPerfectMatching<>(roads).getMatching().getWeight());
      use(new BoyerMyrvoldPlanarityInspector<>(roads).isPlanar());
      use(new ConnectivityInspector<>(new MaskSubgraph<>(roads, v -> false, e -> roads.getEdgeWeight(e) > 25)).connectedSets().size());
    }
  }

  @Override
  void inputB() {
    for (int round = 0; round < scaled(40); round++) {
      Graph<String, DefaultEdge> friends =
          new SimpleGraph<>(SupplierUtil.createStringSupplier(), SupplierUtil.createDefaultEdgeSupplier(), false);
      new BarabasiAlbertGraphGenerator<String, DefaultEdge>(4, 3, 200, random).generateGraph(friends);
      for (int i = 0; i < 10; i++) friends.removeVertex(String.valueOf(20 + random.nextInt(180)));
      use(Math.round(1e6 * new PageRank<>(friends).getVertexScore("0")));
      use(Math.round(new BetweennessCentrality<>(friends).getVertexScore("1")));
      use(new ClusteringCoefficient<>(friends).getVertexScore("2"));
      use(new Coreness<>(friends).getDegeneracy());
      use(new SaturationDegreeColoring<>(friends).getColoring().getNumberColors());
      use(new SparseEdmondsMaximumCardinalityMatching<>(friends).getMatching().getEdges().size());
      use(new BiconnectivityInspector<>(friends).getCutpoints().size());
      use(new EdmondsKarpMFImpl<>(friends).getMaximumFlowValue("0", "5"));
      use(new DijkstraShortestPath<>(friends).getPathWeight("3", "15"));
      new DegeneracyBronKerboschCliqueFinder<>(friends).maximumIterator().forEachRemaining(clique -> use(clique.size()));

      Graph<String, DefaultEdge> imports = new DefaultDirectedGraph<>(DefaultEdge.class);
      DirectedAcyclicGraph<String, DefaultEdge> build = new DirectedAcyclicGraph<>(DefaultEdge.class);
      for (int i = 0; i < 600; i++) {
        String user = word(), used = word();
        Graphs.addEdgeWithVertices(imports, user, used);
        if (user.compareTo(used) < 0) Graphs.addEdgeWithVertices(build, user, used);
      }
      use(new KosarajuStrongConnectivityInspector<>(imports).stronglyConnectedSets().size());
      use(new CycleDetector<>(imports).detectCycles());
      new TopologicalOrderIterator<>(build).forEachRemaining(this::use);
      new DepthFirstIterator<>(new EdgeReversedGraph<>(imports)).forEachRemaining(this::use);
    }
  }
}
