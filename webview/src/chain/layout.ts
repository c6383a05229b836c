/** Places boxes in layers from the top down, with room for each edge's label. */
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";

export type { Point };

export interface Size {
  width: number;
  height: number;
}

export interface Link {
  from: number;
  to: number;
  label: Size;
  /** Heavier links are kept shorter and straighter. */
  weight: number;
}

export interface Route {
  /** The corners between the two boxes. */
  bends: Point[];
  label: Point;
}

export interface Layout {
  centres: Map<number, Point>;
  /** One for each link, in order. */
  routes: Route[];
}

export function layOut(boxes: Map<number, Size>, links: Link[]): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ ranksep: 26, nodesep: 18, edgesep: 10 });
  for (const [id, size] of boxes) graph.setNode(`s${id}`, { ...size });
  for (const { from, to, label, weight } of links) {
    graph.setEdge(`s${from}`, `s${to}`, { ...label, weight, labelpos: "c" });
  }
  layout(graph);

  const centres = new Map<number, Point>();
  const layerHeights = new Map<number, number>();
  for (const [id, { height }] of boxes) {
    const { x = 0, y = 0 } = graph.node(`s${id}`);
    centres.set(id, { x, y });
    layerHeights.set(y, Math.max(height, layerHeights.get(y) ?? 0));
  }

  const routes = links.map(({ from, to }): Route => {
    const { points = [], x = 0, y = 0 } = graph.edge(`s${from}`, `s${to}`);
    const direction = Math.sign((points.at(-1)?.y ?? 0) - (points.at(0)?.y ?? 0));
    // dagre gives one point per layer, and a slanted line through it would cut the corners of the layer's boxes.
    const bends = points.slice(1, -1).flatMap((point) => {
      const half = (layerHeights.get(point.y) ?? 0) / 2;
      return half === 0 ? [point] : [-half, half].map((dy) => ({ x: point.x, y: point.y + dy * direction }));
    });
    return { bends, label: { x, y } };
  });
  return { centres, routes };
}
