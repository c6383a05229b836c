/** Writes what Cytoscape has drawn as an SVG file that needs nothing else. The DOM keeps labels as text. */
import type { Core, EdgeSingular, NodeSingular, Position } from "cytoscape";
import type { Theme } from "./theme";

const MARGIN = 12;
const ARROW_LENGTH = 8;

type Attributes = Record<string, string | number | undefined>;

function shape(tag: string, attributes: Attributes, ...children: (Node | string)[]): SVGElement {
  const created = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) created.setAttribute(name, String(typeof value === "number" ? +value.toFixed(2) : value));
  }
  created.append(...children);
  return created;
}

const text = (element: NodeSingular | EdgeSingular, name: string): string => String(element.style(name));
const number = (element: NodeSingular | EdgeSingular, name: string): number => parseFloat(text(element, name));
const point = ({ x, y }: Position): string => `${x.toFixed(1)},${y.toFixed(1)}`;
const dashes = (style: string): string | undefined => ({ dashed: "6 3", dotted: "1 3" })[style];

function towards(from: Position, to: Position, distance: number): Position {
  const share = Math.min(0.5, distance / Math.hypot(to.x - from.x, to.y - from.y));
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

function arrowHead(tip: Position, from: Position, fill: string): SVGElement {
  const angle = Math.atan2(from.y - tip.y, from.x - tip.x);
  const corner = (turn: number): Position => ({
    x: tip.x + ARROW_LENGTH * Math.cos(angle + turn),
    y: tip.y + ARROW_LENGTH * Math.sin(angle + turn),
  });
  return shape("polygon", { points: [tip, corner(0.45), corner(-0.45)].map(point).join(" "), fill });
}

function edgeShape(edge: EdgeSingular): SVGElement {
  const isCurve = text(edge, "curve-style") === "unbundled-bezier";
  const bends = ((isCurve ? edge.controlPoints() : edge.segmentPoints()) as Position[] | undefined) ?? [];
  const points = [edge.sourceEndpoint(), ...bends, edge.targetEndpoint()];
  const [hasTail, hasHead] = ["source", "target"].map((end) => text(edge, `${end}-arrow-shape`) !== "none");
  const corners = bends.map((bend, index) => {
    const [before, after] = [points[index], points[index + 2]].map((other) => towards(bend, other, 8));
    return `L${point(before)} Q${point(bend)} ${point(after)}`;
  });
  // A thick line would blunt its arrow.
  const start = towards(points[0], points[1], hasTail ? ARROW_LENGTH / 2 : 0);
  const end = towards(points.at(-1)!, points.at(-2)!, hasHead ? ARROW_LENGTH / 2 : 0);
  const stroke = text(edge, "line-color");
  return shape(
    "g",
    { opacity: number(edge, "opacity") },
    shape("path", {
      d: `M${point(start)} ${isCurve ? `Q${point(bends[0])} ` : `${corners.join(" ")} L`}${point(end)}`,
      fill: "none",
      stroke,
      "stroke-width": number(edge, "width"),
      "stroke-linecap": text(edge, "line-cap"),
      "stroke-dasharray": dashes(text(edge, "line-style")),
    }),
    ...(hasTail ? [arrowHead(points[0], points[1], stroke)] : []),
    ...(hasHead ? [arrowHead(points.at(-1)!, points.at(-2)!, stroke)] : []),
  );
}

function bodyShapes(node: NodeSingular): SVGElement[] {
  const { x, y } = node.position();
  const [width, height, border] = [node.width(), node.height(), number(node, "border-width")];
  const paint = { fill: text(node, "background-color"), "fill-opacity": number(node, "background-opacity") };
  const outline = (strokeWidth: number): Attributes => ({
    stroke: strokeWidth > 0 ? text(node, "border-color") : undefined,
    "stroke-width": strokeWidth || undefined,
    "stroke-dasharray": dashes(text(node, "border-style")),
  });
  if (text(node, "shape") !== "ellipse") {
    const rx = text(node, "shape") === "rectangle" ? 0 : number(node, "corner-radius");
    return [shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx, ...paint, ...outline(border) })];
  }
  const radius = width / 2;
  const circle = (r: number, more: Attributes): SVGElement =>
    shape("circle", { cx: x, cy: y, r, fill: "none", ...more });
  const slice = number(node, "pie-1-background-size") * number(node, "pie-1-background-opacity");
  return [
    circle(radius, paint),
    // A stroke as wide as the radius fills a slice.
    circle(radius / 2, {
      stroke: slice > 0 ? text(node, "pie-1-background-color") : undefined,
      "stroke-width": radius,
      pathLength: 100,
      "stroke-dasharray": `${slice.toFixed(1)} 100`,
      transform: `rotate(-90 ${point({ x, y })})`,
    }),
    circle(radius + border / 2, outline(border)),
  ];
}

/** The mark of a selected field or of a match. */
function outlineShapes(node: NodeSingular): SVGElement[] {
  const thickness = number(node, "outline-width");
  if (!thickness) return [];
  const { x, y } = node.position();
  const growth = number(node, "border-width") + 2 * number(node, "outline-offset") + thickness;
  const [width, height] = [node.width() + growth, node.height() + growth];
  return [
    shape("rect", {
      ...{ class: "mark", x: x - width / 2, y: y - height / 2, width, height, fill: "none" },
      rx: text(node, "shape") === "ellipse" ? width / 2 : number(node, "corner-radius"),
      stroke: text(node, "outline-color"),
      "stroke-width": thickness,
      "stroke-dasharray": dashes(text(node, "outline-style")),
    }),
  ];
}

function labelShapes(node: NodeSingular): SVGElement[] {
  // XML can't hold control characters.
  const lines = text(node, "label")
    .split("\n")
    .map((line) => line.replace(/\p{Cc}/gu, " "));
  const side = ({ left: -1, right: 1 } as const)[text(node, "text-halign")] ?? 0;
  const size = number(node, "font-size");
  return lines.filter(Boolean).map((line, index) =>
    shape(
      "text",
      {
        x: node.position("x") + (side * node.width()) / 2 + number(node, "text-margin-x"),
        y: node.position("y") + (1.2 * (index - (lines.length - 1) / 2) + 0.35) * size,
        "text-anchor": ["end", "middle", "start"][side + 1],
        "font-size": size,
        "font-weight": text(node, "font-weight"),
        fill: text(node, "color"),
      },
      line,
    ),
  );
}

export function toSvg(cy: Core, title: string, theme: Theme): string {
  const { x1, y1, w, h } = cy.elements().boundingBox();
  const frame = { x: x1 - MARGIN, y: y1 - MARGIN, width: Math.ceil(w + 2 * MARGIN), height: Math.ceil(h + 2 * MARGIN) };
  const inOrder = <Item extends NodeSingular | EdgeSingular>(items: Item[]): Item[] =>
    items.sort((a, b) => number(a, "z-index") - number(b, "z-index"));
  const root = shape(
    "svg",
    { width: frame.width, height: frame.height, viewBox: Object.values(frame).join(" "), "font-family": theme.font },
    shape("title", {}, title),
    shape("rect", { ...frame, fill: theme.background }),
    ...inOrder(cy.edges().toArray()).map(edgeShape),
    ...inOrder(cy.nodes().toArray()).flatMap((node) => [
      ...bodyShapes(node),
      ...outlineShapes(node),
      ...labelShapes(node),
    ]),
  );
  return `${new XMLSerializer().serializeToString(root)}\n`;
}
