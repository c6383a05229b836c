/** One Graphviz graph, with a cluster for each chain and each affinity graph. */
import { affinityCluster, chainCluster, DOT_END, DOT_START } from "../present/dot";
import { parseMethods } from "../present/methods";
import type { Output, Pieces } from "./output";

export async function* formatDot(output: Output): Pieces {
  const isOneMethod = output.method !== undefined;
  const classes = isOneMethod ? [] : output.classes();
  yield DOT_START;
  let count = 0;
  for await (const printed of output.methods("json"))
    for (const method of parseMethods(printed))
      if (isOneMethod || method.states.length > 2) yield chainCluster(method, `m${count++}`);
  for (const each of await classes) {
    if (each.fields.some(({ hotness }) => hotness > 0)) yield affinityCluster(each, `c${count++}`);
  }
  yield DOT_END;
}
