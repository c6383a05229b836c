/** The nodes that the first leads to, in reverse postorder, with `exit` last even if nothing leads to it. */
export function reversePostorder(successors: (node: number) => readonly number[], exit: number): number[] {
  const postorder = [exit];
  const seen: boolean[] = [];
  seen[exit] = seen[0] = true;
  const path = [0];
  // For each node on the path, how many of its edges are still to be tried.
  const untried = [successors(0).length];
  for (let top = 0; top >= 0; top = path.length - 1) {
    if (untried[top] === 0) {
      untried.pop();
      postorder.push(path.pop()!);
      continue;
    }
    // Later edges first, so that the order follows the source.
    const next = successors(path[top])[--untried[top]];
    if (seen[next]) continue;
    seen[next] = true;
    path.push(next);
    untried.push(successors(next).length);
  }
  return postorder.reverse();
}

/** Each node's place in an order. */
export function placesIn(order: number[]): number[] {
  const places: number[] = [];
  order.forEach((node, place) => (places[node] = place));
  return places;
}
