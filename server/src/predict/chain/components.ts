/** Tarjan's strongly connected components, each listed after all that it leads to. */
export function components<Node>(roots: Iterable<Node>, successors: (node: Node) => Iterable<Node>): Node[][] {
  const found: Node[][] = [];
  const stack: Node[] = [];
  const lowest = new Map<Node, number>();
  const visit = (node: Node): number => {
    const place = stack.push(node) - 1;
    let low = place;
    lowest.set(node, place);
    for (const next of successors(node)) low = Math.min(low, lowest.get(next) ?? visit(next));
    lowest.set(node, low);
    if (low < place) return low;
    const component = stack.splice(place);
    for (const member of component) lowest.set(member, Infinity);
    found.push(component);
    return Infinity;
  };
  for (const root of roots) if (!lowest.has(root)) visit(root);
  return found;
}
