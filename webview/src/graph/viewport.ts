/** Decides which part of a graph is on screen. */
import { group, least } from "d3-array";
import type { Core, NodeCollection, NodeSingular } from "cytoscape";

const MARGIN = 14;
/** Below this, labels are too small to read: a larger graph opens cropped. */
const READABLE_ZOOM = 0.8;
const MAX_FITTED_ZOOM = 1.15;

/** Shows as much as fits at `minZoom` or more. What doesn't fit is cropped around `start`, whose first node is in view. */
function fit(cy: Core, minZoom: number, start?: NodeCollection): void {
  const all = cy.elements().boundingBox();
  const wholeZoom = Math.min((cy.width() - 2 * MARGIN) / all.w, (cy.height() - 2 * MARGIN) / all.h);
  const zoom = Math.max(minZoom, Math.min(wholeZoom, MAX_FITTED_ZOOM));
  const [focus, first] = start?.nonempty() ? [start.boundingBox(), start.first().boundingBox()] : [all, all];
  const reach = Math.max(0, (cy.width() / 2 - MARGIN) / zoom - first.w / 2);
  const across = first.x1 + first.w / 2;
  const middle = Math.min(across + reach, Math.max(across - reach, focus.x1 + focus.w / 2));
  const pan = (screen: number, from: number, to: number, wanted: number): number => {
    if ((to - from) * zoom <= screen - 2 * MARGIN) return screen / 2 - ((from + to) / 2) * zoom;
    return Math.min(MARGIN - from * zoom, Math.max(screen - MARGIN - to * zoom, screen / 2 - wanted * zoom));
  };
  cy.viewport({
    zoom,
    pan: { x: pan(cy.width(), all.x1, all.x2, middle), y: pan(cy.height(), all.y1, all.y2, first.y1) },
  });
}

export function fitReadably(cy: Core, start?: NodeCollection): void {
  fit(cy, READABLE_ZOOM, start);
}

export function fitWhole(cy: Core): void {
  fit(cy, cy.minZoom());
}

export function zoomBy(cy: Core, factor: number): void {
  cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
}

export function isOnScreen(cy: Core, elements: NodeCollection | NodeSingular): boolean {
  const { x1, x2, y1, y2 } = elements.renderedBoundingBox();
  return x1 >= 0 && y1 >= 0 && x2 <= cy.width() && y2 <= cy.height();
}

/** Moves only if none of the nodes is in view. */
export function bringIntoView(cy: Core, nodes: NodeCollection): void {
  if (nodes.empty() || nodes.toArray().some((node) => isOnScreen(cy, node))) return;
  fit(cy, cy.zoom(), nodes.slice(0, 1));
}

/**
 * Call it before a graph is drawn anew. The function that it returns pans so that the node nearest to the middle is
 * where it was. It gives up, with false, on a graph that has little in common with the old one and no longer fits.
 */
export function holdStill(cy: Core): () => boolean {
  // Two boxes that read alike can't be told apart, and the wrong one would throw the graph out of view.
  const keyed = (): NodeSingular[] =>
    [...group(cy.nodes("[key]").toArray(), (node) => node.data("key") as string).values()].flatMap((alike) =>
      alike.length === 1 ? alike : [],
    );
  const before = new Map(keyed().map((node) => [node.data("key") as string, { ...node.renderedPosition() }]));
  return () => {
    const kept = keyed().flatMap((node) => {
      const was = before.get(node.data("key") as string);
      return was ? [{ node, was }] : [];
    });
    const anchor = least(kept, ({ was }) => Math.hypot(was.x - cy.width() / 2, was.y - cy.height() / 2));
    if (!anchor) return false;
    const now = anchor.node.renderedPosition();
    cy.panBy({ x: anchor.was.x - now.x, y: anchor.was.y - now.y });
    return 2 * kept.length >= Math.max(before.size, keyed().length) || isOnScreen(cy, cy.nodes());
  };
}
