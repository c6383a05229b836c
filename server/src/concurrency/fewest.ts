/** The fewest fields to make volatile so that no cycle is left. */

/** The problem is NP-hard. After this many tries, the best choice so far stands. */
const MAX_TRIES = 10_000;

/** Each need is met by all the items of any one of its ways. */
export function fewest<Item>(needs: Item[][][]): Set<Item> {
  const forced = needs.flatMap((ways) => (ways.length === 1 ? ways[0] : []));
  let best: Set<Item> | undefined;
  let tries = 0;
  const extend = (chosen: Set<Item>): void => {
    if (best && (chosen.size >= best.size || tries++ > MAX_TRIES)) return;
    const open = needs.find((ways) => !ways.some((way) => way.every((item) => chosen.has(item))));
    if (!open) best = chosen;
    for (const way of open ?? []) extend(new Set([...chosen, ...way]));
  };
  extend(new Set(forced));
  return best!;
}
