package workloads;

import java.util.*;
import org.locationtech.jts.geom.*;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.simplify.TopologyPreservingSimplifier;
import org.locationtech.jts.triangulate.DelaunayTriangulationBuilder;

/** Overlays, buffers and indexes shapes. */
public class JtsWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new JtsWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    GeometryFactory factory = new GeometryFactory();
    STRtree index = new STRtree();
    keep(index);
    List<Geometry> shapes = new ArrayList<>();
    for (int i = 0; i < scaled(200); i++) {
      Coordinate[] path = new Coordinate[3 + skewed(9)];
      Arrays.setAll(path, n -> new Coordinate(shapes.size() * 9 + random.nextInt(50), random.nextInt(50)));
      Geometry line = factory.createLineString(path);
      shapes.add(new WKTReader().read(pick(line.buffer(2), line.convexHull().buffer(1)).toText()));
      index.insert(line.getEnvelopeInternal(), shapes.get(i));
    }
    for (Geometry shape : shapes) {
      for (Object found : index.query(shape.getEnvelopeInternal())) {
        Geometry other = (Geometry) found;
        use(shape.overlaps(other) ? OverlayNGRobust.overlay(shape, other, 1 + skewed(3)).getArea() : shape.distance(other));
      }
      DelaunayTriangulationBuilder mesh = new DelaunayTriangulationBuilder();
      keep(mesh);
      mesh.setSites(TopologyPreservingSimplifier.simplify(shape, 0.5));
      use(shape.isValid() + " " + shape.getCentroid() + mesh.getTriangles(factory).getNumGeometries());
    }
  }
}
