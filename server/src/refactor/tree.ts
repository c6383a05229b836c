/** Finds things in a syntax tree by position. */
import type { Range } from "../syntax/ast";

/** Any part of the tree that has a kind and a place. */
export interface Node extends Range {
  kind: string;
}

function isNode(part: object): part is Node {
  return "kind" in part && "start" in part;
}

/** Every object in a tree, parents first. With an offset, it enters only the nodes that hold it. */
export function partsOf(root: object, offset?: number): object[] {
  const parts = [root];
  for (const part of parts) {
    for (const child of Object.values(part) as unknown[]) {
      if (typeof child !== "object" || child === null) continue;
      if (offset === undefined || !isNode(child) || (child.start <= offset && offset < child.end)) parts.push(child);
    }
  }
  return parts;
}

/** Outermost first. */
export function nodesAt(root: object, offset: number): Node[] {
  return partsOf(root, offset).filter(isNode);
}
