/** Places boxes in layers from the top down, with room for each edge's label. */
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import { least, sum } from "d3-array";

export type { Point };

const CLEARANCE = 5;
const ALIGNMENTS = ["UL", "UR", "DL", "DR"] as const;
const MAX_BOXES_TO_COMPARE = 25;
/** In pixels. For less, the balanced layout is better: it sets a box over the middle of its fork. */
const WORTH_STRAIGHTENING = 200;

export interface Size {
  width: number;
  height: number;
}

export interface Link {
  from: number;
  to: number;
  label: Size;
  /** Heavier links are kept shorter. */
  weight: number;
  isLikeliest?: boolean;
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

/** The links that close a loop, found depth first. */
function backLinks(start: number, links: Link[]): Set<Link> {
  const found = new Set<Link>();
  const [seen, open] = [new Set<number>(), new Set<number>()];
  function visit(box: number): void {
    seen.add(box);
    open.add(box);
    for (const link of links.filter(({ from }) => from === box)) {
      if (open.has(link.to)) found.add(link);
      else if (!seen.has(link.to)) visit(link.to);
    }
    open.delete(box);
  }
  visit(start);
  return found;
}

/** dagre heeds weights only up and down. Of its ways to line boxes up, this takes one where the path is straight. */
export function layOut(start: number, boxes: Map<number, Size>, links: Link[]): Layout {
  const zigzag = ({ centres }: Layout): number =>
    sum(links, ({ from, to, isLikeliest }) => (isLikeliest ? Math.abs(centres.get(from)!.x - centres.get(to)!.x) : 0));
  const balanced = layOutAligned(start, boxes, links, undefined);
  if (boxes.size > MAX_BOXES_TO_COMPARE || zigzag(balanced) < WORTH_STRAIGHTENING) return balanced;
  const straightest = least(
    ALIGNMENTS.map((align) => layOutAligned(start, boxes, links, align)),
    zigzag,
  )!;
  return zigzag(straightest) + WORTH_STRAIGHTENING < zigzag(balanced) ? straightest : balanced;
}

function layOutAligned(start: number, boxes: Map<number, Size>, links: Link[], align: GraphLabel["align"]): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ ranksep: 26, nodesep: 18, edgesep: 10, align });
  for (const [id, size] of boxes) graph.setNode(`s${id}`, { ...size });

  // dagre would turn back links around too, but add them last, so that the two links of a tight loop cross others.
  const back = backLinks(start, links);
  const downward = links.map((link, index) => {
    const [v, w] = back.has(link) ? [link.to, link.from] : [link.from, link.to];
    return { link, upper: v, lower: w, edge: { v: `s${v}`, w: `s${w}`, name: String(index) } };
  });
  for (const { link, edge } of downward.toSorted((a, b) => a.upper - b.upper || a.lower - b.lower)) {
    graph.setEdge(edge, { ...link.label, weight: link.weight, labelpos: "c" });
  }
  layout(graph);

  const centres = new Map<number, Point>();
  const layerHeights = new Map<number, number>();
  for (const [id, { height }] of boxes) {
    const { x = 0, y = 0 } = graph.node(`s${id}`);
    centres.set(id, { x, y });
    layerHeights.set(y, Math.max(height, layerHeights.get(y) ?? 0));
  }

  /** A flat line to a far point would pass behind the box's neighbours, so it first steps out of the layer. */
  function doorstep(box: number, toward: Point): Point[] {
    const { x, y } = centres.get(box)!;
    const [half, side] = [layerHeights.get(y)! / 2, Math.sign(toward.x - x)];
    const reach = Math.abs(((toward.x - x) * half) / (toward.y - y));
    const isInTheWay = ([other, centre]: [number, Point]): boolean => {
      const distance = side * (centre.x - x);
      return centre.y === y && distance > 0 && distance - boxes.get(other)!.width / 2 < reach;
    };
    if (![...centres].some(isInTheWay)) return [];
    return [{ x: x + (side * boxes.get(box)!.width) / 2, y: y + Math.sign(toward.y - y) * (half + CLEARANCE) }];
  }

  const routes = downward.map(({ link, upper, lower, edge }): Route => {
    const { points = [], x = 0, y = 0 } = graph.edge(edge);
    // dagre gives one point per layer, and a slanted line through it would cut the corners of the layer's boxes.
    const between = points.slice(1, -1).flatMap((point) => {
      const half = (layerHeights.get(point.y) ?? 0) / 2;
      return half === 0 ? [point] : [-half, half].map((dy) => ({ x: point.x, y: point.y + dy }));
    });
    const bends = [...doorstep(upper, between[0]), ...between, ...doorstep(lower, between.at(-1)!)];
    return { bends: back.has(link) ? bends.reverse() : bends, label: { x, y } };
  });
  return { centres, routes };
}
