/** The nodes that the first leads to, in reverse postorder, with `exit` last even if nothing leads to it. */
export function reversePostorder(successors: (node: number) => readonly number[], exit: number): number[] {
  const postorder = [exit];
  const seen: boolean[] = [];
  seen[exit] = seen[0] = true;
  const frame = (node: number): { node: number; waiting: number[] } => ({ node, waiting: [...successors(node)] });
  for (const stack = [frame(0)]; stack.length > 0;) {
    // Later edges first, so that the order follows the source.
    const next = stack[stack.length - 1].waiting.pop();
    if (next === undefined) postorder.push(stack.pop()!.node);
    else if (!seen[next]) {
      seen[next] = true;
      stack.push(frame(next));
    }
  }
  return postorder.reverse();
}

/** Each node's place in an order. */
export function placesIn(order: number[]): number[] {
  const places: number[] = [];
  order.forEach((node, place) => (places[node] = place));
  return places;
}
